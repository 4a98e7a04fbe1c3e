#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/terminated.h"

BOBBIN_EXPORT size_t strnlen(const char* text, size_t limit) noexcept {
  return bobbin::string::bounded_length(text, limit);
}
