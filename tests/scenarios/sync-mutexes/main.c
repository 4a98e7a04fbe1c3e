// Each kind of mutex excludes, and answers misuse and deadlines as POSIX says. The static
// initialisers need no call to pthread_mutex_init. Spin locks and C11's mutexes exclude too.
// flags: -D_GNU_SOURCE
#include <errno.h>
#include <threads.h>

#include "../deadlines.h"
#include "../support.h"

enum { kThreads = 4, kTurns = 5000 };

static pthread_mutex_t plain = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static pthread_mutex_t checking = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static pthread_mutex_t adaptive = PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
static pthread_spinlock_t spin;
static mtx_t c11;
static volatile long counts[6];

static void count(int which, int turn) {
  const long seen = counts[which];
  if (turn % 1000 == 0) sched_yield();
  counts[which] = seen + 1;
}

static void count_under_each(void) {
  pthread_mutex_t* const mutexes[] = {&plain, &recursive, &checking, &adaptive};
  for (int turn = 0; turn < kTurns; ++turn) {
    for (int which = 0; which < 4; ++which) {
      require(pthread_mutex_lock(mutexes[which]) == 0, "lock");
      count(which, turn);
      require(pthread_mutex_unlock(mutexes[which]) == 0, "unlock");
    }
    pthread_spin_lock(&spin);
    count(4, turn);
    pthread_spin_unlock(&spin);
    require(mtx_lock(&c11) == thrd_success && mtx_trylock(&c11) == thrd_success, "lock twice");
    mtx_unlock(&c11);
    count(5, turn);
    mtx_unlock(&c11);
  }
}

static void as_a_stranger(void) {
  show("another thread cannot take them",
       pthread_mutex_trylock(&plain) == EBUSY && pthread_mutex_trylock(&recursive) == EBUSY &&
           pthread_spin_trylock(&spin) == EBUSY && mtx_trylock(&c11) == thrd_busy);
  show("nor unlock those that know their owner",
       pthread_mutex_unlock(&recursive) == EPERM && pthread_mutex_unlock(&checking) == EPERM);
  struct timespec deadline = after(CLOCK_REALTIME, 5);
  show("a timed lock lasts until its deadline",
       pthread_mutex_timedlock(&plain, &deadline) == ETIMEDOUT &&
           has_passed(CLOCK_REALTIME, deadline));
  show("C11's times out too", mtx_timedlock(&c11, &deadline) == thrd_timedout);
  deadline = after(CLOCK_MONOTONIC, 5);
  show("so does one on the monotonic clock",
       pthread_mutex_clocklock(&recursive, CLOCK_MONOTONIC, &deadline) == ETIMEDOUT &&
           has_passed(CLOCK_MONOTONIC, deadline));
  show("a deadline before 1970 has passed",
       pthread_mutex_timedlock(&plain, &kBeforeTheEpoch) == ETIMEDOUT);
  show("a bad time or clock is refused",
       pthread_mutex_timedlock(&plain, &kBadTime) == EINVAL &&
           pthread_mutex_clocklock(&plain, CLOCK_THREAD_CPUTIME_ID, &deadline) == EINVAL);
}

static void use_attributes(void) {
  pthread_mutexattr_t attributes;
  int type = -1;
  pthread_mutexattr_init(&attributes);
  show("attributes keep a type and refuse a bad one",
       pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK) == 0 &&
           pthread_mutexattr_settype(&attributes, 99) == EINVAL &&
           pthread_mutexattr_gettype(&attributes, &type) == 0 && type == PTHREAD_MUTEX_ERRORCHECK);
  pthread_mutex_t made;
  pthread_mutex_init(&made, &attributes);
  show("and pass it on", pthread_mutex_unlock(&made) == EPERM && pthread_mutex_destroy(&made) == 0);
}

int main(void) {
  pthread_spin_init(&spin, PTHREAD_PROCESS_PRIVATE);
  mtx_init(&c11, mtx_timed | mtx_recursive);
  use_attributes();

  // These are taken while there is one thread, and released when there have been more.
  pthread_mutex_lock(&plain);
  pthread_mutex_lock(&checking);
  pthread_spin_lock(&spin);
  mtx_lock(&c11);
  show("a recursive mutex can be taken again", pthread_mutex_lock(&recursive) == 0 &&
                                                   pthread_mutex_trylock(&recursive) == 0 &&
                                                   pthread_mutex_unlock(&recursive) == 0);
  show("an error-checking one cannot",
       pthread_mutex_lock(&checking) == EDEADLK && pthread_mutex_trylock(&checking) == EBUSY);
  show("a held mutex cannot be destroyed", pthread_mutex_destroy(&plain) == EBUSY);
  in_thread(as_a_stranger);

  pthread_t threads[kThreads];
  for (int i = 0; i < kThreads; ++i) threads[i] = spawn(count_under_each);
  pthread_mutex_unlock(&plain);
  pthread_mutex_unlock(&recursive);
  pthread_mutex_unlock(&checking);
  pthread_spin_unlock(&spin);
  mtx_unlock(&c11);
  for (int i = 0; i < kThreads; ++i) join(threads[i]);
  for (int which = 0; which < 6; ++which) printf("%ld%c", counts[which], which < 5 ? ' ' : '\n');
}
