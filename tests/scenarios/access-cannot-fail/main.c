// A TLS access has no way to report an error, so Bobbin does all the work in dlopen and
// pthread_create, which do. This worker's first accesses come at the worst moment: many libraries
// have arrived since it started, the heap is exhausted, it is in a signal handler, and another
// thread is inside the loader, holding whatever lock that has.
//
// covers: P2
// flags: -fno-builtin
// glibc: The first access calls malloc, and ends the process when that fails.
// axes: linker
#define _GNU_SOURCE
#include <link.h>
#include <signal.h>

#include "../plugin.h"
#include "../watched_heap.h"

static atomic_int exhausted, requests;

static bool may_allocate(void) {
  requests += exhausted;
  return !exhausted;
}

enum { kPlugins = 3 };
static int (*next[kPlugins])(void);
static volatile sig_atomic_t seen[kPlugins];
static pthread_barrier_t step;

static void on_signal(int number) {
  (void)number;
  for (int i = 0; i < kPlugins; i++) seen[i] = next[i]();
}

static void worker(void) {
  pthread_barrier_wait(&step);
  raise(SIGUSR1);
  pthread_barrier_wait(&step);
}

static int let_the_worker_run(struct dl_phdr_info* info, size_t size, void* unused) {
  (void)info, (void)size, (void)unused;
  exhausted = 1;
  pthread_barrier_wait(&step);
  pthread_barrier_wait(&step);
  exhausted = 0;
  return 1;
}

int main(void) {
  signal(SIGUSR1, on_signal);
  pthread_barrier_init(&step, NULL, 2);
  const pthread_t thread = spawn(worker);
  next[0] = symbol(load("./libsmall.so"), "next");
  next[1] = symbol(load("./libhuge.so"), "next");
  next[2] = symbol(load("./libdescriptor.so"), "next");
  for (int i = 0; i < 20; i++) load_copy("small", i);

  dl_iterate_phdr(let_the_worker_run, NULL);
  join(thread);
  printf("the handler read %d, %d and %d, with %d calls of malloc\n", seen[0], seen[1], seen[2],
         requests);
}
