// libm.a has its _Float128 code once for each processor, and each copy calls these helpers by a
// name of its own. A program whose long double is _Float128 has names of its own too.
#include "rt/base/export.h"

extern "C" {
__float128 frexpf128(__float128 value, int* exponent);
__float128 ldexpf128(__float128 value, int exponent);
__float128 modff128(__float128 value, __float128* whole);
__float128 copysignf128(__float128 value, __float128 sign);
__float128 __scalbnf128(__float128 value, int exponent);
}

#define BOBBIN_FORWARD(name, target, Second) \
  BOBBIN_EXPORT __float128 name(__float128 first, Second second) { return target(first, second); }

BOBBIN_FORWARD(__frexpieee128, frexpf128, int*)
BOBBIN_FORWARD(__ldexpieee128, ldexpf128, int)
BOBBIN_FORWARD(__modfieee128, modff128, __float128*)
BOBBIN_FORWARD(__copysignieee128, copysignf128, __float128)
BOBBIN_FORWARD(__scalbnf128_power8, __scalbnf128, int)

BOBBIN_ALIAS(__scalbnieee128, __ldexpieee128);
BOBBIN_ALIAS(__frexpf128_power8, __frexpieee128);
BOBBIN_ALIAS(__frexpf128_power9, __frexpieee128);
BOBBIN_ALIAS(__ldexpf128_power8, __ldexpieee128);
BOBBIN_ALIAS(__ldexpf128_power9, __ldexpieee128);
BOBBIN_ALIAS(__scalbnf128_power9, __scalbnf128_power8);
