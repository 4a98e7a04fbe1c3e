// A thread can be cancelled in any call that may block for long (POSIX XSH 2.9.5.2), whether the
// request comes before the call or during it. A cancelled wait on a condition variable takes its
// mutex back before the handlers run, and a cancelled join leaves its target joinable.
// pthread_mutex_lock is not a cancellation point.
//
// axes: link opt
#include <errno.h>
#include <poll.h>
#include <semaphore.h>
#include <signal.h>
#include <time.h>

#include "../support.h"

static int ends[2];
static sem_t never, started;
static pthread_t sleeper;
static pthread_mutex_t mutex;
static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
static const struct timespec kLong = {.tv_sec = 2147483647};
static int unlock_errors;

static void in_read(void) { require(read(ends[0], &(char){0}, 1) < 0, "block"); }
static void in_write(void) {
  static const char kPage[4096];
  while (write(ends[1], kPage, sizeof kPage) > 0) continue;
}
static void in_pause(void) { pause(); }
static void in_sleep(void) { sleep(1000); }
static void in_nanosleep(void) { nanosleep(&kLong, NULL); }
static void in_poll(void) { poll(NULL, 0, -1); }
static void in_sem_wait(void) { sem_wait(&never); }
static void in_sem_timedwait(void) { sem_timedwait(&never, &kLong); }
static void in_join(void) { pthread_join(sleeper, NULL); }
static void in_sigwait(void) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &set, NULL);
  sigwait(&set, &(int){0});
}

static void unlock(void* held) { unlock_errors += pthread_mutex_unlock(held) != 0; }

static void in_cond_wait(void) {
  pthread_mutex_lock(&mutex);
  pthread_cleanup_push(unlock, &mutex);
  for (;;) pthread_cond_wait(&condition, &mutex);
  pthread_cleanup_pop(0);
}

static void in_mutex_lock(void) {
  pthread_mutex_lock(&mutex);
  unlock(&mutex);
}

static void* cancel_first(void* body) {
  pthread_cancel(pthread_self());
  return call_without_argument(body);
}

static void* announce_first(void* body) {
  sem_post(&started);
  return call_without_argument(body);
}

// The pause makes it likely that the thread is blocked. The result is the same if it is not.
static pthread_t cancel_during(void (*body)(void)) {
  const pthread_t thread = start(announce_first, body);
  sem_wait(&started);
  usleep(2000);
  pthread_cancel(thread);
  return thread;
}

static void try_call(const char* name, void (*body)(void)) {
  const bool before = join(start(cancel_first, body)) == PTHREAD_CANCELED;
  show(name, join(cancel_during(body)) == PTHREAD_CANCELED && before);
}

int main(void) {
  require(pipe(ends) == 0, "make a pipe");
  sem_init(&never, 0, 0);
  sem_init(&started, 0, 0);
  pthread_mutexattr_t checked;
  pthread_mutexattr_init(&checked);
  pthread_mutexattr_settype(&checked, PTHREAD_MUTEX_ERRORCHECK);
  pthread_mutex_init(&mutex, &checked);
  sleeper = spawn(in_pause);

  try_call("read", in_read);
  try_call("write", in_write);
  try_call("pause", in_pause);
  try_call("sleep", in_sleep);
  try_call("nanosleep", in_nanosleep);
  try_call("poll", in_poll);
  try_call("sigwait", in_sigwait);
  try_call("sem_wait", in_sem_wait);
  try_call("sem_timedwait", in_sem_timedwait);
  try_call("pthread_cond_wait", in_cond_wait);
  show("  with the mutex held again", unlock_errors == 0);
  try_call("pthread_join", in_join);
  pthread_cancel(sleeper);
  show("  with the target still joinable", join(sleeper) == PTHREAD_CANCELED);

  pthread_mutex_lock(&mutex);
  const pthread_t locker = cancel_during(in_mutex_lock);
  pthread_mutex_unlock(&mutex);
  show("pthread_mutex_lock", join(locker) == PTHREAD_CANCELED);
}
