// A TLS block may be larger than a default stack and more aligned than a page. mmap promises only
// a page's alignment, so the runtime must ask for more and place the thread pointer with care.
//
// covers: B4
// glibc: It takes TLS out of the stack size, and here too little is left to start a thread.
// axes: compiler linker link
#include "../support.h"

enum { kAlignment = 64 << 10, kSize = (12 << 20) + 1, kStride = 1 << 20 };
static __thread _Alignas(kAlignment) volatile char aligned[3] = {1, 2, 3};
static __thread volatile char huge[kSize];

static void* report(void* who) {
  int dirty = 0;
  for (int i = 0; i < kSize; i += kStride) dirty += huge[i]++;
  printf("%s: misaligned by %d, last byte %d, %d dirty\n", (char*)who,
         (int)(address_of(aligned) % kAlignment), aligned[2]++, dirty);
  return NULL;
}

int main(void) {
  report("main");
  join(start(report, "first worker"));
  join(start(report, "second worker"));
}
