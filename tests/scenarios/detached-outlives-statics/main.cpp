// exit does not wait for detached threads, nor stop them: they run on while the statics are
// destroyed, and must not use them. When the process then ends, their thread_locals are never
// destroyed. This worker looks only at a flag, which has no destructor.
//
// covers: A12
#include "../noisy.h"
#include "../support.h"

namespace {

pthread_barrier_t step;
bool settings_alive = true;

// Older than the settings, so destroyed after them. It gives the worker a turn at that point.
struct LastStatic {
  ~LastStatic() {
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    puts("the process ends");
  }
} last_static;

struct Settings : Noisy {
  Settings() : Noisy("settings") {}
  ~Settings() { settings_alive = false; }
} settings;

void worker() {
  thread_local const Noisy mine("worker's thread_local");
  pthread_barrier_wait(&step);
  pthread_barrier_wait(&step);
  show("worker still runs; settings alive", settings_alive);
  pthread_barrier_wait(&step);
  for (;;) pause();
}

}  // namespace

int main() {
  pthread_barrier_init(&step, nullptr, 2);
  pthread_detach(spawn(worker));
  pthread_barrier_wait(&step);
  puts("main returns");
}
