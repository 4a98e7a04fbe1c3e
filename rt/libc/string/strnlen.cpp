#include <string.h>

#include "rt/libc/string/scan.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT size_t strnlen(const char* text, size_t limit) noexcept {
  return enter_widest<BoundedLength>(text, limit);
}

}  // namespace bobbin::string
