// libm's nan("123") leaves the parsing to these private functions of the C library.
#include <stdlib.h>

#include "rt/base/export.h"
#include "rt/libc/number/parse_float.h"

namespace {

template <class Float>
Float to_nan(const char* text, char** end, char terminator) {
  const bobbin::number::Unpacked nan = bobbin::number::parse_nan_payload(text, terminator);
  if (end != nullptr) *end = const_cast<char*>(text);
  return bobbin::number::pack<Float>(nan);
}

}  // namespace

BOBBIN_EXPORT float __strtof_nan(const char* text, char** end, char terminator) {
  return to_nan<float>(text, end, terminator);
}

BOBBIN_EXPORT double __strtod_nan(const char* text, char** end, char terminator) {
  return to_nan<double>(text, end, terminator);
}

BOBBIN_EXPORT long double __strtold_nan(const char* text, char** end, char terminator) {
  return to_nan<long double>(text, end, terminator);
}

#if __HAVE_FLOAT128
BOBBIN_EXPORT _Float128 __strtof128_nan(const char* text, char** end, char terminator) {
  return to_nan<_Float128>(text, end, terminator);
}
#endif
