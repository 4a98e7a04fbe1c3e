// A signal handler may be the first code to touch a plugin's TLS, so the access must not call
// malloc, which is not async-signal-safe (POSIX XSH 2.4.3). The program replaces malloc only to
// see whether that happens.
//
// covers: P2
// flags: -fno-builtin
// glibc: It allocates a plugin's TLS with malloc, at the first access.
// axes: model
#include <signal.h>

#include "../plugin.h"
#include "../watched_heap.h"

static volatile sig_atomic_t in_handler, allocated, samples;
static int (*count_sample)(void);

static bool may_allocate(void) {
  if (in_handler) allocated = 1;
  return true;
}

static void on_signal(int number) {
  (void)number;
  in_handler = 1;
  samples = count_sample();
  in_handler = 0;
}

int main(void) {
  count_sample = symbol(load("./libprofiler.so"), "count_sample");
  signal(SIGUSR1, on_signal);
  raise(SIGUSR1);
  printf("samples: %d\n", samples);
  show("malloc in handler", allocated);
}
