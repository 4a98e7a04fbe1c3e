// A plugin that takes over the module id of a closed one starts from its own initial image in
// every thread: in a veteran that used the closed plugin, and in a newcomer that started while the
// id was free.
//
// covers: P3
// axes: linker
#include "../plugin.h"

static pthread_barrier_t step, reloaded;
static int* (*first_value)(void);
static int veteran_saw, newcomer_saw;

static void veteran(void) {
  *first_value() = 99;
  pthread_barrier_wait(&step);
  pthread_barrier_wait(&step);
  veteran_saw = *first_value();
}

static void newcomer(void) {
  pthread_barrier_wait(&reloaded);
  newcomer_saw = *first_value();
}

int main(void) {
  pthread_barrier_init(&step, NULL, 2);
  pthread_barrier_init(&reloaded, NULL, 2);
  void* old = load("./libold.so");
  first_value = symbol(old, "first_value");
  *first_value() = 98;
  const pthread_t first = spawn(veteran);
  pthread_barrier_wait(&step);

  load("./libkeep.so");  // Holds a higher id, so that closing leaves a gap.
  dlclose(old);
  const pthread_t second = spawn(newcomer);
  first_value = symbol(load("./libnew.so"), "first_value");
  pthread_barrier_wait(&step);
  pthread_barrier_wait(&reloaded);
  join(first);
  join(second);
  printf("main %d, veteran %d, newcomer %d\n", *first_value(), veteran_saw, newcomer_saw);
}
