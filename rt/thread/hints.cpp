// Old ways to advise the scheduler.
#include <errno.h>
#include <pthread.h>
#include <sched.h>

#include <atomic>

#include "rt/base/export.h"

namespace {

// Each thread is the kernel's own, so POSIX asks only that we remember the number.
constinit std::atomic<int> concurrency = 0;

}  // namespace

BOBBIN_EXPORT int pthread_getconcurrency() noexcept { return concurrency.load(); }

BOBBIN_EXPORT int pthread_setconcurrency(int level) noexcept {
  if (level < 0) return EINVAL;
  concurrency.store(level);
  return 0;
}

// Today's header turns this name into sched_yield, but older programs import it.
BOBBIN_EXPORT int old_pthread_yield() asm("pthread_yield");
int old_pthread_yield() { return sched_yield(); }
