// dlopen, dlclose, the start and end of threads, and fork may all race. Whatever the order, each
// thread sees each library's initial image, relocated, and never a library whose constructor has
// not finished. The child of a fork finds the loader usable, though the threads that were inside
// it have vanished.
//
// covers: P5
// glibc: A child forked while other threads are inside the loader sometimes fails in dlopen.
#include <stdatomic.h>

#include "../plugin.h"

enum { kRacers = 3, kRounds = 30, kForks = 8 };
static atomic_int fresh;

static void* visit(void* number) {
  const int choice = (int)(intptr_t)number;
  void* plugin = load_copy(choice % 2 ? "initial" : "general", choice / 2 % 2);
  fresh += call(plugin, "is_fresh");
  dlclose(plugin);
  return NULL;
}

static void race(void) {
  for (intptr_t round = 0; round < kRounds; round++) join(start(visit, (void*)round));
}

static void load_in_child(void) {
  alarm(2);  // Ends a deadlock.
  _exit(call(load("./libgeneral.so"), "is_fresh") ? 0 : 1);
}

int main(void) {
  pthread_t racers[kRacers];
  for (int i = 0; i < kRacers; i++) racers[i] = spawn(race);
  int children = 0;
  while (children < kForks && in_child(load_in_child) == 0) children++;
  for (int i = 0; i < kRacers; i++) join(racers[i]);
  printf("%d of %d threads and %d of %d children saw the initial image\n", fresh, kRacers * kRounds,
         children, kForks);
}
