// The default time_t, which has 32 bits on a 32-bit target, in the same program as the wide one.
// flags: -U_TIME_BITS
#include <stdio.h>
#include <time.h>

void show_narrow_time(void) {
  struct tm fields = {.tm_year = 140, .tm_mday = 1};
  const long long made = mktime(&fields);
  const time_t last = 0x7fffffff;
  printf("%d %s", made == (sizeof(time_t) == 4 ? -1 : 2208981600), ctime(&last));
}
