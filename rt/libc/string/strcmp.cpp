#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/compare.h"

BOBBIN_HOT_EXPORT int strcmp(const char* left, const char* right) noexcept {
  return bobbin::string::compare_strings(left, right, SIZE_MAX);
}

BOBBIN_EXPORT int strncmp(const char* left, const char* right, size_t limit) noexcept {
  return limit == 0 ? 0 : bobbin::string::compare_strings(left, right, limit);
}
