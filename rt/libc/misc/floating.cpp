// In C++, <math.h> declares overloads in place of some of these functions, so it is not included.
#include "rt/libc/misc/floating.h"

#include "rt/base/export.h"

namespace bobbin::misc {

BOBBIN_FLOATING_FUNCTIONS(float, f);
BOBBIN_FLOATING_FUNCTIONS(double, );
BOBBIN_FLOATING_FUNCTIONS(long double, l);

BOBBIN_FLOATING_ALIASES(f32, f);
BOBBIN_FLOATING_ALIASES(f64, );
BOBBIN_FLOATING_ALIASES(f32x, );
#if LDBL_MANT_DIG == 64 || LDBL_MANT_DIG == 113
BOBBIN_FLOATING_ALIASES(f64x, l);
#endif
#if LDBL_MANT_DIG == 113
BOBBIN_FLOATING_ALIASES(f128, l);
#endif

}  // namespace bobbin::misc
