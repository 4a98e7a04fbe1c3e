// Integers from narrow text.
#include <inttypes.h>
#include <stdlib.h>

#include "rt/libc/number/conversions.h"

BOBBIN_INTEGER_CONVERSION(strtol, long, char);
BOBBIN_INTEGER_CONVERSION(strtoul, unsigned long, char);
BOBBIN_INTEGER_CONVERSION(strtoll, long long, char);
BOBBIN_INTEGER_CONVERSION(strtoull, unsigned long long, char);
BOBBIN_INTEGER_CONVERSION(strtoimax, intmax_t, char);
BOBBIN_INTEGER_CONVERSION(strtoumax, uintmax_t, char);
BOBBIN_ALIAS(strtoq, strtoll);
BOBBIN_ALIAS(strtouq, strtoull);

BOBBIN_EXPORT int atoi(const char* text) noexcept { return static_cast<int>(atol(text)); }
BOBBIN_EXPORT long atol(const char* text) noexcept { return strtol(text, nullptr, 10); }
BOBBIN_EXPORT long long atoll(const char* text) noexcept { return strtoll(text, nullptr, 10); }
