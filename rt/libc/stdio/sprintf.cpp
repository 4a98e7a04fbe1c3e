// Formatted output to a string.
#include "rt/base/export.h"
#include "rt/libc/stdio/print.h"

using bobbin::stdio::print;

BOBBIN_EXPORT int vsnprintf(char* buffer, size_t size, const char* format, va_list list) noexcept {
  return print(buffer, size, format, list);
}

BOBBIN_EXPORT int vsprintf(char* buffer, const char* format, va_list list) noexcept {
  return print(buffer, SIZE_MAX, format, list);
}

BOBBIN_EXPORT int snprintf(char* buffer, size_t size, const char* format, ...) noexcept {
  BOBBIN_WITH_VA_LIST(format, print(buffer, size, format, list));
}

BOBBIN_EXPORT int sprintf(char* buffer, const char* format, ...) noexcept {
  BOBBIN_WITH_VA_LIST(format, print(buffer, SIZE_MAX, format, list));
}
