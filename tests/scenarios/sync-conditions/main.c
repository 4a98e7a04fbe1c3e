// A condition variable loses no signal, even to a waiter that is timing out or being cancelled, and
// may be destroyed and overwritten as soon as a broadcast has returned.
// flags: -D_GNU_SOURCE
#include <errno.h>
#include <string.h>

#include "../deadlines.h"
#include "../support.h"

enum { kThreads = 4, kItems = 2000, kRounds = 100 };

static pthread_mutex_t mutex = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static pthread_cond_t filled = PTHREAD_COND_INITIALIZER;
static pthread_cond_t emptied = PTHREAD_COND_INITIALIZER;
static int items, waiting, round_number;

// Returns with the mutex held, so those threads are all inside their waits.
static void await_waiters(int count) {
  pthread_mutex_lock(&mutex);
  while (waiting < count) pthread_cond_wait(&emptied, &mutex);
  waiting = 0;
}

static void announce_waiter(void) {
  ++waiting;
  pthread_cond_signal(&emptied);
}

// An impatient waiter's deadline has always passed.
static void wait_on_filled(bool impatient) {
  const struct timespec now = after(CLOCK_REALTIME, 0);
  const int error = impatient ? pthread_cond_timedwait(&filled, &mutex, &now)
                              : pthread_cond_wait(&filled, &mutex);
  require(error == 0 || (impatient && error == ETIMEDOUT), "wait");
}

static void* consume(void* impatient) {
  for (int i = 0; i < kItems / kThreads; ++i) {
    pthread_mutex_lock(&mutex);
    while (items == 0) wait_on_filled(impatient != NULL);
    --items;
    pthread_mutex_unlock(&mutex);
    pthread_cond_signal(&emptied);
  }
  return NULL;
}

static void hand_over_items(void) {
  pthread_t threads[kThreads];
  for (uintptr_t i = 0; i < kThreads; ++i) threads[i] = start(consume, (void*)(i / 3));
  for (int i = 0; i < kItems; ++i) {
    pthread_mutex_lock(&mutex);
    while (items != 0) pthread_cond_wait(&emptied, &mutex);
    ++items;
    pthread_mutex_unlock(&mutex);
    pthread_cond_signal(&filled);
  }
  for (int i = 0; i < kThreads; ++i) join(threads[i]);
  show("every item is handed over", items == 0);
}

static void* wait_each_round(void* impatient) {
  pthread_mutex_lock(&mutex);
  for (int round = 0; round < kRounds; ++round) {
    announce_waiter();
    while (round_number == round) wait_on_filled(impatient != NULL);
  }
  pthread_mutex_unlock(&mutex);
  return NULL;
}

static void destroy_after_broadcast(void) {
  pthread_t threads[kThreads];
  for (uintptr_t i = 0; i < kThreads; ++i) threads[i] = start(wait_each_round, (void*)(i / 3));
  bool untouched = true;
  for (int round = 0; round < kRounds; ++round) {
    await_waiters(kThreads);
    ++round_number;
    pthread_cond_broadcast(&filled);
    require(pthread_cond_destroy(&filled) == 0, "destroy it");
    pthread_cond_t garbage;
    memset(&garbage, 0xa5, sizeof garbage);
    filled = garbage;
    sched_yield();
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bytes are what is asked about
    untouched &= memcmp(&filled, &garbage, sizeof garbage) == 0;
    pthread_cond_init(&filled, NULL);
    pthread_mutex_unlock(&mutex);
  }
  for (int i = 0; i < kThreads; ++i) join(threads[i]);
  show("no waiter touches it once destroyed", untouched);
}

static void unlock(void* held) { require(pthread_mutex_unlock(held) == 0, "find the mutex held"); }

static void* take_one(void* argument) {
  pthread_mutex_lock(&mutex);
  pthread_cleanup_push(unlock, &mutex);
  announce_waiter();
  while (items == 0) pthread_cond_wait(&filled, &mutex);
  --items;
  pthread_cleanup_pop(1);
  return argument;
}

// The signal goes to the cancelled thread, which then takes the item, or else to the other.
static void cancel_beside_a_signal(void) {
  for (int round = 0; round < kRounds / 4; ++round) {
    const pthread_t doomed = start(take_one, NULL);
    const pthread_t other = start(take_one, NULL);
    await_waiters(2);
    pthread_cancel(doomed);
    if (round % 2 == 0) sched_yield();
    ++items;
    pthread_cond_signal(&filled);
    pthread_mutex_unlock(&mutex);
    if (join(doomed) != PTHREAD_CANCELED) {
      pthread_mutex_lock(&mutex);
      ++items;
      pthread_cond_signal(&filled);
      pthread_mutex_unlock(&mutex);
    }
    join(other);
  }
  show("a cancelled waiter swallows no signal", items == 0);
}

static void time_out(void) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  show("a processor-time clock is refused",
       pthread_condattr_setclock(&attributes, CLOCK_PROCESS_CPUTIME_ID) == EINVAL);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_t steady;
  pthread_cond_init(&steady, &attributes);
  show("waiting needs the mutex", pthread_cond_wait(&steady, &mutex) == EPERM);
  pthread_mutex_lock(&mutex);
  pthread_cond_signal(&steady);
  struct timespec deadline = after(CLOCK_MONOTONIC, 5);
  show("an earlier signal is not remembered, and the attribute's clock counts",
       pthread_cond_timedwait(&steady, &mutex, &deadline) == ETIMEDOUT &&
           has_passed(CLOCK_MONOTONIC, deadline));
  deadline = after(CLOCK_REALTIME, 5);
  show("unless the call names another",
       pthread_cond_clockwait(&steady, &mutex, CLOCK_REALTIME, &deadline) == ETIMEDOUT &&
           has_passed(CLOCK_REALTIME, deadline));
  show("a bad time is refused", pthread_cond_timedwait(&steady, &mutex, &kBadTime) == EINVAL);
  show("the mutex is still held", pthread_mutex_unlock(&mutex) == 0);
}

int main(void) {
  time_out();
  hand_over_items();
  destroy_after_broadcast();
  cancel_beside_a_signal();
}
