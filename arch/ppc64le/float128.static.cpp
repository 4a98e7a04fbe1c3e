// libm.a has its _Float128 functions once for each generation of processor, and each version
// expects helpers of its own generation in the C library. One set serves them all.
// The names with ieee128 are those of a long double in that format, which libstdc++.a refers to.
#include <math.h>

#include "rt/base/export.h"

extern "C" _Float128 __scalbnf128(_Float128 value, int exponent) noexcept;

BOBBIN_EXPORT _Float128 __frexpf128_power8(_Float128 value, int* exponent) {
  return frexpf128(value, exponent);
}
BOBBIN_ALIAS(__frexpf128_power9, __frexpf128_power8);
BOBBIN_ALIAS(__frexpieee128, __frexpf128_power8);

BOBBIN_EXPORT _Float128 __ldexpf128_power8(_Float128 value, int exponent) {
  return ldexpf128(value, exponent);
}
BOBBIN_ALIAS(__ldexpf128_power9, __ldexpf128_power8);
BOBBIN_ALIAS(__ldexpieee128, __ldexpf128_power8);

BOBBIN_EXPORT _Float128 __scalbnf128_power8(_Float128 value, int exponent) {
  return __scalbnf128(value, exponent);
}
BOBBIN_ALIAS(__scalbnf128_power9, __scalbnf128_power8);
