#include <string.h>

#include "rt/libc/string/compare.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT int strcmp(const char* left, const char* right) noexcept {
  return enter_widest<CompareStrings<Exactly>>(left, right);
}

BOBBIN_JOB_EXPORT int strncmp(const char* left, const char* right, size_t limit) noexcept {
  return enter_widest<CompareStrings<Exactly>>(left, right, limit);
}

}  // namespace bobbin::string
