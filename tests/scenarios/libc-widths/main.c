// On a 32-bit target a program chooses the widths of off_t and time_t, and the headers then rename
// each function that depends on them. All three choices work, side by side in one program.
#define _GNU_SOURCE
#include "widths.h"

void with_large_files(void);
void with_wide_times(void);

int main(void) {
  check_everything("default widths");
  with_large_files();
  with_wide_times();
}
