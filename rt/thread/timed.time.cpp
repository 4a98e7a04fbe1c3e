// The thread functions that take a time.
#include <errno.h>
#include <pthread.h>
#include <threads.h>
#include <time.h>

#include "rt/base/export.h"
#include "rt/thread/lifecycle.h"

// Not in a namespace, where GCC would ignore the names that the headers give for a 64-bit time_t.
using bobbin::kernel::Deadline;
using bobbin::thread::join;
using bobbin::thread::Thread;

BOBBIN_EXPORT int pthread_clockjoin_np(pthread_t handle, void** result, clockid_t clock,
                                       const timespec* time) {
  if (!time) return join(Thread::from(handle), result);
  const Deadline deadline = {clock, {time->tv_sec, time->tv_nsec}};
  return join(Thread::from(handle), result, &deadline);
}

BOBBIN_EXPORT int pthread_timedjoin_np(pthread_t handle, void** result, const timespec* time) {
  return pthread_clockjoin_np(handle, result, CLOCK_REALTIME, time);
}

BOBBIN_EXPORT int thrd_sleep(const timespec* duration, timespec* remaining) {
  const int error = clock_nanosleep(CLOCK_REALTIME, 0, duration, remaining);
  if (error == 0) return 0;
  return error == EINTR ? -1 : -2;
}
