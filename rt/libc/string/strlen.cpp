#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/scan.h"

BOBBIN_HOT_EXPORT size_t strlen(const char* text) noexcept { return bobbin::string::length(text); }
