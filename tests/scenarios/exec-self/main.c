// A program that executes /proc/self/exe starts again on the same runtime, with the arguments that
// it passed. Everything else is new: TLS starts from its image, and the random bytes differ.
//
// needs: dynamic
// glibc: Under QEMU without binfmt_misc, the kernel cannot execute a file of another machine.
#include <string.h>
#include <sys/auxv.h>

#include "../mappings.h"

static __thread int value = 1;

int main(int argc, char** argv) {
  const char* runtime = is_mapped("libc.so.6") ? "glibc" : "another";
  char random[32];
  unsigned long long bytes = 0;
  memcpy(&bytes, (void*)getauxval(AT_RANDOM), sizeof bytes);
  snprintf(random, sizeof random, "%llx", bytes);
  if (argc == 3) {
    printf("argv[0] is \"%s\", the variable is %d\n", argv[0], value);
    show("the same runtime", strcmp(argv[1], runtime) == 0);
    show("the same random bytes", strcmp(argv[2], random) == 0);
    return 0;
  }
  value = 2;
  execv("/proc/self/exe", (char*[]){"again", (char*)runtime, random, NULL});
  require(false, "execute itself");
}
