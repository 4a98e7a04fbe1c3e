// Where long double is IBM's pair, a toolchain can also make it an IEEE quad, and libstdc++ is
// built to serve both. These are the names that it imports for the second kind.
#include <float.h>
#include <stdlib.h>

#include "rt/base/export.h"
#include "rt/libc/stdio/print.h"

#if LDBL_MANT_DIG == 106 && __HAVE_FLOAT128

BOBBIN_EXPORT int __vsnprintfieee128(char* buffer, size_t size, const char* format, va_list list) {
  return bobbin::stdio::print(buffer, size, format, list, bobbin::stdio::read_float<_Float128>);
}

BOBBIN_EXPORT int __snprintfieee128(char* buffer, size_t size, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, __vsnprintfieee128(buffer, size, format, list));
}

BOBBIN_EXPORT int __sprintfieee128(char* buffer, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, __vsnprintfieee128(buffer, SIZE_MAX, format, list));
}

BOBBIN_EXPORT _Float128 __strtoieee128(const char* text, char** end) {
  return strtof128(text, end);
}

BOBBIN_EXPORT _Float128 __strtoieee128_l(const char* text, char** end, locale_t locale) {
  return strtof128_l(text, end, locale);
}

#endif
