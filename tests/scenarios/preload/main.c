// A library in LD_PRELOAD is searched right after the program, so its definitions win over those
// of every other library, the C library included. RTLD_NEXT finds the definition that it hides.
// Being loaded at start-up, it has static TLS like any linked library.
//
// env: LD_PRELOAD=./libwrapper.so
// links: libreal
// axes: linker link
#include "../support.h"

int price(void);

static void ask_twice(void) {
  const int first = price();
  printf("%d, then %d\n", first, price());
}

int main(void) {
  ask_twice();
  in_thread(ask_twice);
  printf("getppid: %d\n", getppid());
}
