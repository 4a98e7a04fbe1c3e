// flags: -D_FILE_OFFSET_BITS=64
#define _GNU_SOURCE
#include "widths.h"

void with_large_files(void) { check_everything("64-bit off_t"); }
