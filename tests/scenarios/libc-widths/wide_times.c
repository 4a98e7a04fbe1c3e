// flags: -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64
#define _GNU_SOURCE
#include "widths.h"

void with_wide_times(void) { check_everything("64-bit off_t and time_t"); }
