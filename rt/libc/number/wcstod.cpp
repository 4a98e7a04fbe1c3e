// Floating-point numbers from wide text.
#include <wchar.h>

#include "rt/libc/number/conversions.h"

BOBBIN_FLOAT_CONVERSION(wcstof, float, wchar_t);
BOBBIN_FLOAT_CONVERSION(wcstod, double, wchar_t);
BOBBIN_FLOAT_CONVERSION(wcstold, long double, wchar_t);
BOBBIN_FLOAT_CONVERSION(wcstof32, _Float32, wchar_t);
BOBBIN_FLOAT_CONVERSION(wcstof64, _Float64, wchar_t);
#if __HAVE_FLOAT128
BOBBIN_FLOAT_CONVERSION(wcstof128, _Float128, wchar_t);
#endif
