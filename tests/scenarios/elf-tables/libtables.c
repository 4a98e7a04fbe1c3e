// flags: -Wl,--hash-style=sysv,-z,pack-relative-relocs,-z,relro,-z,now
#include <stdio.h>

#define TEN(x) x, x, x, x, x, x, x, x, x, x

static int target;
// Long enough for several RELR bitmaps, and with holes that must stay null.
int* const table[] = {TEN(TEN(&target)), TEN(NULL), TEN(&target)};
__thread int variable = 8;

void count_pointers(void) {
  int* const* volatile entries = table;
  int relocated = 0, null = 0;
  for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
    relocated += entries[i] == &target;
    null += entries[i] == NULL;
  }
  printf("%d pointers relocated, %d left null\n", relocated, null);
}
