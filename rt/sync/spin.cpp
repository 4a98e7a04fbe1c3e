// A spin lock never sleeps, so it needs no wake-up and works between processes as it is.
#include <pthread.h>

#include "rt/base/export.h"
#include "rt/sync/word.h"

namespace bobbin::sync {
namespace {

// After this long the holder is probably not running, and may need our processor.
constexpr unsigned kSpinsPerYield = 1024;

bool try_lock(pthread_spinlock_t* lock) {
  return __atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE) == 0;
}

int unlock(pthread_spinlock_t* lock) {
  __atomic_store_n(lock, 0, __ATOMIC_RELEASE);
  return 0;
}

}  // namespace

BOBBIN_EXPORT int pthread_spin_init(pthread_spinlock_t* lock, int /*sharing*/) noexcept {
  return unlock(lock);
}

BOBBIN_EXPORT int pthread_spin_destroy(pthread_spinlock_t* /*lock*/) noexcept { return 0; }

BOBBIN_EXPORT int pthread_spin_lock(pthread_spinlock_t* lock) noexcept {
  while (!try_lock(lock)) {
    for (unsigned spins = 1; __atomic_load_n(lock, __ATOMIC_RELAXED) != 0; ++spins) {
      arch::relax();
      if (spins % kSpinsPerYield == 0) kernel::call(__NR_sched_yield);
    }
  }
  return 0;
}

BOBBIN_EXPORT int pthread_spin_trylock(pthread_spinlock_t* lock) noexcept {
  return try_lock(lock) ? 0 : EBUSY;
}

BOBBIN_EXPORT int pthread_spin_unlock(pthread_spinlock_t* lock) noexcept { return unlock(lock); }

}  // namespace bobbin::sync
