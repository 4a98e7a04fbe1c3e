#include <string.h>

#include "rt/libc/string/move.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT void* memset(void* to, int byte, size_t size) noexcept {
  return enter_widest<Fill>(static_cast<char*>(to), static_cast<char>(byte), size);
}

}  // namespace bobbin::string
