// Integers from wide text.
#include <inttypes.h>
#include <wchar.h>

#include "rt/libc/number/conversions.h"

BOBBIN_INTEGER_CONVERSION(wcstol, long, wchar_t);
BOBBIN_INTEGER_CONVERSION(wcstoul, unsigned long, wchar_t);
BOBBIN_INTEGER_CONVERSION(wcstoll, long long, wchar_t);
BOBBIN_INTEGER_CONVERSION(wcstoull, unsigned long long, wchar_t);
BOBBIN_INTEGER_CONVERSION(wcstoimax, intmax_t, wchar_t);
BOBBIN_INTEGER_CONVERSION(wcstoumax, uintmax_t, wchar_t);
BOBBIN_ALIAS(wcstoq, wcstoll);
BOBBIN_ALIAS(wcstouq, wcstoull);
