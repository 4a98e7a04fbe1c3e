// What is destroyed when a process ends depends on how it ends.
//
// exit, like a return from main, destroys the calling thread's thread_locals and then the statics.
// It leaves other threads' objects, and locals, alone. quick_exit runs only the at_quick_exit
// handlers, and _Exit runs nothing ([support.start.term]).
//
// covers: A11
// axes: link
#include "../noisy.h"
#include "../support.h"

static void prepare() {
  thread_local const Noisy mine("main's thread_local");
  static const Noisy global("static");  // Younger, and destroyed later all the same.
  at_quick_exit([] { puts("at_quick_exit handler"); });
}

static void try_way(const char* name, void (*way)()) {
  printf("== %s\n", name);
  printf("status %d\n", in_child(way));
}

int main() {
  setvbuf(stdout, nullptr, _IONBF, 0);  // quick_exit and _Exit do not flush.
  try_way("exit from a worker", [] {
    prepare();
    in_thread([] {
      thread_local const Noisy mine("worker's thread_local");
      const Noisy local("worker's local");
      exit(3);
    });
  });
  try_way("quick_exit", [] {
    prepare();
    quick_exit(4);
  });
  try_way("_Exit", [] {
    prepare();
    _Exit(5);
  });
  puts("== return from main");
  prepare();
}
