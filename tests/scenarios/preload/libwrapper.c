#define _GNU_SOURCE
#include <dlfcn.h>
#include <unistd.h>

static __thread int calls __attribute__((tls_model("initial-exec")));

int price(void) {
  int (*real_price)(void) = dlsym(RTLD_NEXT, "price");
  return real_price() + ++calls;
}

pid_t getppid(void) {
  pid_t (*real_getppid)(void) = dlsym(RTLD_NEXT, "getppid");
  return real_getppid() >= 0 ? -42 : 0;
}
