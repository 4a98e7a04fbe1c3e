// Linux keeps a user and a group for each thread, but setuid and its kin change the whole process,
// even while threads sleep with every signal blocked, start and end.
//
// Only root can really change its group. Anyone else sets the one they have, which still has to
// reach every thread.
//
// glibc: under qemu-i386 7.2, a thread comes back from the signal with another thread's TLS
#define _GNU_SOURCE
#include <signal.h>
#include <stdatomic.h>

#include "../checks.h"

static pthread_barrier_t changed;
static atomic_bool done;

static void* report_group(void* unused) {
  (void)unused;
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  pthread_barrier_wait(&changed);
  return (void*)(uintptr_t)getegid();
}

static void nothing(void) {}

static void churn(void) {
  while (!done) in_thread(nothing);
}

int main(void) {
  enum { kThreads = 4 };
  const gid_t own = getegid();
  const gid_t wanted = setegid(own + 1) == 0 && setegid(own) == 0 ? own + 1 : own;
  pthread_t threads[kThreads];
  pthread_barrier_init(&changed, NULL, kThreads + 1);
  for (int i = 0; i < kThreads; ++i) threads[i] = start(report_group, NULL);
  const pthread_t churner = spawn(churn);
  for (int i = 0; i < 10; ++i) CHECK(setegid(own) == 0 && setegid(wanted) == 0);
  pthread_barrier_wait(&changed);
  done = true;
  join(churner);
  for (int i = 0; i < kThreads; ++i) CHECK((uintptr_t)join(threads[i]) == wanted);
  FAILS(seteuid((uid_t)-1), EINVAL);
  passed("every thread follows");
}
