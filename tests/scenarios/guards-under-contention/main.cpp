// A function's static has one guard for the process. The first thread to arrive constructs it, and
// __cxa_guard_acquire puts the others to sleep until that is done ([stmt.dcl]).
//
// A thread_local's guard is itself thread-local, so it needs no lock. Here every thread waits
// inside the constructor for all the others, which any lock would turn into a deadlock.
//
// covers: A10
// axes: compiler link
#include <sched.h>

#include "../support.h"

namespace {

constexpr int kThreads = 4;
int arrived, statics_built, locals_built, saw_it_finished;
pthread_barrier_t all_inside;

void count(int& counter) { __atomic_add_fetch(&counter, 1, __ATOMIC_SEQ_CST); }

struct Shared {
  Shared() {
    count(statics_built);
    while (__atomic_load_n(&arrived, __ATOMIC_SEQ_CST) < kThreads) sched_yield();
    finished = true;
  }
  volatile bool finished = false;
};

struct Private {
  Private() {
    count(locals_built);
    pthread_barrier_wait(&all_inside);
  }
};

void race() {
  thread_local const Private mine;
  count(arrived);
  static const Shared shared;
  if (shared.finished) count(saw_it_finished);
}

}  // namespace

int main() {
  pthread_barrier_init(&all_inside, nullptr, kThreads);
  pthread_t threads[kThreads];
  for (pthread_t& thread : threads) thread = spawn(race);
  for (const pthread_t thread : threads) join(thread);
  printf("thread_local: built %d times, all at once\n", locals_built);
  printf("static: built %d time, and %d threads saw it finished\n", statics_built, saw_it_finished);
}
