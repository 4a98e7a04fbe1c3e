// Telling whether two ranges overlap costs one comparison, so memcpy is memmove.
#include <string.h>

#include "rt/libc/string/move.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT void* memmove(void* to, const void* from, size_t size) noexcept {
  return enter_widest<Move>(static_cast<char*>(to), static_cast<const char*>(from), size);
}
BOBBIN_ALIAS(memcpy, memmove);

}  // namespace bobbin::string
