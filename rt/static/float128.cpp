// The functions of rt/libc/misc/floating.h for _Float128, where that is not long double. libm.a
// leaves them to the C library; libm.so has its own.
#include <bits/floatn.h>

#include "rt/base/export.h"
#include "rt/libc/misc/floating.h"

#if __HAVE_DISTINCT_FLOAT128
namespace bobbin::misc {

BOBBIN_FLOATING_FUNCTIONS(_Float128, f128);
#if !__HAVE_FLOAT64X_LONG_DOUBLE
BOBBIN_FLOATING_ALIASES(f64x, f128);
#endif

}  // namespace bobbin::misc
#endif
