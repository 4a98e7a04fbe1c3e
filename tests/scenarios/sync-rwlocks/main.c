// A rwlock admits many readers or one writer. By default a reader may pass a waiting writer; the
// kind that prefers writers holds readers back, but only while the writer still waits.
// flags: -D_GNU_SOURCE
#include <errno.h>
#include <stdatomic.h>

#include "../deadlines.h"
#include "../support.h"

enum { kThreads = 6, kTurns = 3000 };

static pthread_rwlock_t usual = PTHREAD_RWLOCK_INITIALIZER;
static pthread_rwlock_t writers_first = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP;
static pthread_rwlock_t* lock;
static atomic_int readers, writers, clashes;

static void* read_and_write(void* seed) {
  for (uintptr_t turn = (uintptr_t)seed; turn < kTurns; ++turn) {
    const bool writing = turn % 3 == 0;
    const struct timespec now = after(CLOCK_REALTIME, 0);
    int error = 0;
    if (turn % 7 == 0) {
      error =
          writing ? pthread_rwlock_timedwrlock(lock, &now) : pthread_rwlock_timedrdlock(lock, &now);
      if (error == ETIMEDOUT) continue;
    } else {
      error = writing ? pthread_rwlock_wrlock(lock) : pthread_rwlock_rdlock(lock);
    }
    require(error == 0, "lock");
    atomic_int* mine = writing ? &writers : &readers;
    ++*mine;
    if (turn % 101 == 0) sched_yield();
    if (writers > 1 || (writers != 0 && readers != 0)) ++clashes;
    --*mine;
    pthread_rwlock_unlock(lock);
  }
  return NULL;
}

static void compete(void) {
  pthread_t threads[kThreads];
  for (uintptr_t i = 0; i < kThreads; ++i) threads[i] = start(read_and_write, (void*)i);
  for (int i = 0; i < kThreads; ++i) join(threads[i]);
  show("writers are alone", clashes == 0);
}

static void write_once(void) {
  pthread_rwlock_wrlock(lock);
  pthread_rwlock_unlock(lock);
}

static void read_once(void) {
  pthread_rwlock_rdlock(lock);
  pthread_rwlock_unlock(lock);
}

static void give_up_writing(void) {
  const struct timespec deadline = after(CLOCK_MONOTONIC, 40);
  show("a writer times out",
       pthread_rwlock_clockwrlock(lock, CLOCK_MONOTONIC, &deadline) == ETIMEDOUT &&
           has_passed(CLOCK_MONOTONIC, deadline));
}

int main(void) {
  lock = &usual;
  pthread_rwlock_wrlock(lock);
  show("a writer cannot lock again", pthread_rwlock_wrlock(lock) == EDEADLK &&
                                         pthread_rwlock_rdlock(lock) == EDEADLK &&
                                         pthread_rwlock_tryrdlock(lock) == EBUSY);
  pthread_rwlock_unlock(lock);
  show("a bad time is refused", pthread_rwlock_timedrdlock(lock, &kBadTime) == EINVAL);

  pthread_rwlock_rdlock(lock);
  pthread_t writer = spawn(write_once);
  usleep(10000);
  in_thread(read_once);
  show("a reader passes a waiting writer", pthread_rwlock_trywrlock(lock) == EBUSY);
  pthread_rwlock_unlock(lock);
  join(writer);
  compete();

  lock = &writers_first;
  pthread_rwlock_rdlock(lock);
  writer = spawn(give_up_writing);
  usleep(10000);
  in_thread(read_once);  // must end although the main thread still reads
  join(writer);
  writer = spawn(write_once);
  while (pthread_rwlock_tryrdlock(lock) == 0) {
    pthread_rwlock_unlock(lock);
    usleep(100);
  }
  puts("the other kind holds readers back");
  pthread_rwlock_unlock(lock);
  join(writer);
  compete();
}
