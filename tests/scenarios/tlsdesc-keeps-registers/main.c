// The call through a TLS descriptor preserves floating-point and vector registers, on a thread's
// first access too. The compiler relies on that, and keeps the eight arguments in registers across
// it. Where there are no descriptors, this checks the ordinary call.
//
// covers: B6
// glibc: On x86 a first access calls malloc and memcpy without saving the vector registers.
// axes: linker opt
#include "../plugin.h"

static double (*weigh)(double, double, double, double, double, double, double, double);
static double results[2];

static void twice(void) {
  for (int i = 0; i < 2; i++) results[i] = weigh(1, 2, 4, 8, 16, 32, 64, 128);
}

int main(void) {
  weigh = symbol(load("./libsum.so"), "weigh");
  in_thread(twice);
  printf("first access: %d\nsecond access: %d\n", (int)results[0], (int)results[1]);
}
