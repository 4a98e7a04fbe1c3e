// One floating-point number as text, for callers that have no use for a whole format.
#include <stdlib.h>

#include "rt/base/export.h"
#include "rt/libc/stdio/print.h"

namespace bobbin::stdio {
namespace {

template <class Float>
int print_as(char* buffer, size_t size, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, print(buffer, size, format, list, read_float<Float>));
}

// `format` is %[.precision]conversion. It has no length: the function's name gives the type.
template <class Float>
int print_float(char* buffer, size_t size, const char* format, Float value) {
  if (*format++ != '%') abort();
  const Directive directive = parse_directive(format);
  if (!is_float_conversion(directive.conversion)) abort();
  const char full[] = {'%', '.', '*', 'L', static_cast<char>(directive.conversion), '\0'};
  return print_as<Float>(buffer, size, full, directive.precision, value);
}

}  // namespace
}  // namespace bobbin::stdio

using bobbin::stdio::print_float;

BOBBIN_EXPORT int strfromd(char* buffer, size_t size, const char* format, double value) noexcept {
  return print_float(buffer, size, format, value);
}

BOBBIN_EXPORT int strfromf(char* buffer, size_t size, const char* format, float value) noexcept {
  return strfromd(buffer, size, format, value);
}

BOBBIN_EXPORT int strfroml(char* buffer, size_t size, const char* format,
                           long double value) noexcept {
  return print_float(buffer, size, format, value);
}

#if __HAVE_FLOAT128
BOBBIN_EXPORT int strfromf128(char* buffer, size_t size, const char* format,
                              _Float128 value) noexcept {
  return print_float(buffer, size, format, value);
}
#endif

BOBBIN_EXPORT char* gcvt(double value, int digits, char* buffer) noexcept {
  sprintf(buffer, "%.*g", std::min(digits, std::numeric_limits<double>::max_digits10), value);
  return buffer;
}
