// A plugin with a 4 KiB initial-exec block loads, and works in every thread. Allocators keep their
// thread cache this way, and end up inside extension modules that their users cannot rebuild.
//
// covers: P1
// glibc: It keeps only 1664 spare bytes of static TLS, and refuses the plugin.
// axes: compiler linker
#include "../plugin.h"

static char* (*thread_cache)(void);

static void* report(void* who) {
  printf("%s: %d\n", (char*)who, thread_cache()[4095]++);
  return NULL;
}

int main(void) {
  thread_cache = symbol(load("./libcache.so"), "thread_cache");
  report("main");
  join(start(report, "worker"));
  report("main");
}
