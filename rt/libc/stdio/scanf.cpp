// Formatted input of narrow characters.
#include "rt/libc/stdio/scanner.h"

BOBBIN_SCAN_FAMILY("", scanf, char, kGnu)
BOBBIN_SCAN_FAMILY("__isoc99_", scanf, char, kC99)
BOBBIN_SCAN_FAMILY("__isoc23_", scanf, char, kC23)
