// Formatted input of wide characters.
#include "rt/libc/stdio/scanner.h"

BOBBIN_SCAN_FAMILY("", wscanf, wchar_t, kGnu)
BOBBIN_SCAN_FAMILY("__isoc99_", wscanf, wchar_t, kC99)
BOBBIN_SCAN_FAMILY("__isoc23_", wscanf, wchar_t, kC23)
