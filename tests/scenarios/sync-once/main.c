// pthread_once runs its function once while the other callers wait. If the runner is cancelled, a
// waiter takes over; in the child of a fork, where the runner is gone, so does the next caller.
// That holds even without unwind tables, which C code lacks by default on some targets.
// flags: -fno-asynchronous-unwind-tables -fno-unwind-tables
#include <semaphore.h>
#include <stdatomic.h>
#include <threads.h>

#include "../support.h"

enum { kThreads = 4 };

static pthread_once_t once = PTHREAD_ONCE_INIT;
static sem_t started;
static atomic_int runs, early;

static void hang(void) {
  sem_post(&started);
  for (;;) pause();
}

static void run_slowly(void) {
  usleep(5000);
  ++runs;
}

static void call_hanging(void) { pthread_once(&once, hang); }

static void call_working(void) {
  pthread_once(&once, run_slowly);
  if (runs == 0) ++early;
}

static void call_in_child(void) {
  call_working();
  _exit(runs);
}

int main(void) {
  sem_init(&started, 0, 0);
  const pthread_t runner = spawn(call_hanging);
  sem_wait(&started);
  printf("runs in the child of a fork: %d\n", in_child(call_in_child));

  pthread_t waiters[kThreads];
  for (int i = 0; i < kThreads; ++i) waiters[i] = spawn(call_working);
  usleep(5000);
  printf("runs while the first caller hangs: %d\n", runs);
  pthread_cancel(runner);
  join(runner);
  for (int i = 0; i < kThreads; ++i) join(waiters[i]);
  printf("runs once it is cancelled: %d\n", runs);
  show("every caller waited for the end", early == 0);

  static once_flag flag = ONCE_FLAG_INIT;
  call_once(&flag, run_slowly);
  call_once(&flag, run_slowly);
  printf("with two calls of call_once: %d\n", runs);
}
