// Floating-point numbers from narrow text.
#include <stdlib.h>

#include "rt/libc/number/conversions.h"

BOBBIN_FLOAT_CONVERSION(strtof, float, char);
BOBBIN_FLOAT_CONVERSION(strtod, double, char);
BOBBIN_FLOAT_CONVERSION(strtold, long double, char);
BOBBIN_FLOAT_CONVERSION(strtof32, _Float32, char);
BOBBIN_FLOAT_CONVERSION(strtof64, _Float64, char);
#if __HAVE_FLOAT128
BOBBIN_FLOAT_CONVERSION(strtof128, _Float128, char);
#endif

BOBBIN_EXPORT double atof(const char* text) noexcept { return strtod(text, nullptr); }
