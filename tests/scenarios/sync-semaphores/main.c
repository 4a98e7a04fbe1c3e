// A semaphore counts every post, and its wait is a cancellation point that a signal handler can
// interrupt. A barrier lets nobody through early, and names one thread in each round.
// flags: -D_GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>

#include "../deadlines.h"
#include "../support.h"

enum { kThreads = 4, kRounds = 300 };

static sem_t semaphore;
static pthread_barrier_t barrier;
static atomic_int arrivals, chosen, early, interrupted;

static bool fails_with(int result, int error) { return result == -1 && errno == error; }

// Every thread sleeps on the semaphore, and a run of posts must wake them all.
static void take_and_meet(void) {
  for (int round = 1; round <= kRounds; ++round) {
    require(sem_wait(&semaphore) == 0, "wait");
    ++arrivals;
    if (pthread_barrier_wait(&barrier) == PTHREAD_BARRIER_SERIAL_THREAD) ++chosen;
    if (arrivals < round * kThreads) ++early;
  }
}

static void post_in_runs(void) {
  pthread_barrier_init(&barrier, NULL, kThreads + 1);
  pthread_t threads[kThreads];
  for (int i = 0; i < kThreads; ++i) threads[i] = spawn(take_and_meet);
  for (int round = 0; round < kRounds; ++round) {
    for (int i = 0; i < kThreads; ++i) sem_post(&semaphore);
    if (pthread_barrier_wait(&barrier) == PTHREAD_BARRIER_SERIAL_THREAD) ++chosen;
  }
  pthread_barrier_destroy(&barrier);  // while the others are still on their way out
  memset(&barrier, 0, sizeof barrier);
  for (int i = 0; i < kThreads; ++i) join(threads[i]);
  show("every post is taken", fails_with(sem_trywait(&semaphore), EAGAIN));
  show("the barrier holds, and names one thread a round", early == 0 && chosen == kRounds);
}

static void ignore(int signal) { (void)signal; }
static void wait_once(void) { interrupted = fails_with(sem_wait(&semaphore), EINTR); }

int main(void) {
  int value = 0;
  show("a count has a limit", fails_with(sem_init(&semaphore, 0, SEM_VALUE_MAX + 1U), EINVAL) &&
                                  sem_init(&semaphore, 0, SEM_VALUE_MAX) == 0 &&
                                  fails_with(sem_post(&semaphore), EOVERFLOW) &&
                                  sem_getvalue(&semaphore, &value) == 0 && value == SEM_VALUE_MAX);
  show("a barrier needs a thread", pthread_barrier_init(&barrier, NULL, 0) == EINVAL);

  sem_init(&semaphore, 0, 0);
  const struct timespec deadline = after(CLOCK_MONOTONIC, 5);
  show("a wait times out",
       fails_with(sem_clockwait(&semaphore, CLOCK_MONOTONIC, &deadline), ETIMEDOUT) &&
           has_passed(CLOCK_MONOTONIC, deadline) &&
           fails_with(sem_timedwait(&semaphore, &kBeforeTheEpoch), ETIMEDOUT));
  show("a bad time is refused", fails_with(sem_timedwait(&semaphore, &kBadTime), EINVAL));

  const struct sigaction action = {.sa_handler = ignore};
  sigaction(SIGUSR1, &action, NULL);
  pthread_t waiter = spawn(wait_once);
  while (pthread_tryjoin_np(waiter, NULL) == EBUSY) {
    pthread_kill(waiter, SIGUSR1);
    usleep(1000);
  }
  show("a handler interrupts a wait", interrupted);

  waiter = spawn(wait_once);
  usleep(2000);
  pthread_cancel(waiter);
  show("so does a cancellation", join(waiter) == PTHREAD_CANCELED);
  post_in_runs();
}
