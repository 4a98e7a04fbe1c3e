// A C program starts with neither an unwinder nor the C++ library. pthread_exit and cancellation
// load the unwinder when they first need it, and it must be the one that a later C++ plugin uses.
// C's cleanup handlers and C++'s destructors then run in one sequence, innermost first. (C frames
// need unwind tables for that, which on arm and riscv64 must be asked for.)
//
// flags: -funwind-tables
// axes: compiler linker link
#include "../plugin.h"

static void (*through_c)(void (*)(void));
static void (*through_cxx)(void (*)(void));
static void (*end_thread)(void);

static void leave(void) { pthread_exit(NULL); }

static void be_cancelled(void) {
  pthread_cancel(pthread_self());
  pause();
}

static void say(void* text) { puts(text); }

static void innermost(void) {
  pthread_cleanup_push(say, "host's inner handler");
  end_thread();
  pthread_cleanup_pop(0);
}

static void middle(void) { through_cxx ? through_cxx(innermost) : innermost(); }

static void outermost(void) { through_c(middle); }

static void try_way(const char* name, void (*way)(void)) {
  printf("== %s\n", name);
  end_thread = way;
  show("cancelled", join(spawn(outermost)) == PTHREAD_CANCELED);
}

int main(void) {
  through_c = symbol(load("./libinc.so"), "call_back");
  try_way("pthread_exit, with C alone", leave);
  through_cxx = symbol(load("./libincxx.so"), "call_back");
  try_way("pthread_exit", leave);
  try_way("cancellation", be_cancelled);
}
