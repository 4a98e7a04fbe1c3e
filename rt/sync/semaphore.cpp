#include "rt/sync/semaphore.h"

#include <semaphore.h>

#include <new>

#include "rt/base/export.h"
#include "rt/sync/results.h"
#include "rt/thread/cancel.h"

namespace bobbin::sync {

int Semaphore::post() {
  const Sharing sharing = sharing_;
  std::uint32_t seen = word_.load(kRelaxed);
  do {
    if ((seen & kLargest) == kLargest) return EOVERFLOW;
  } while (!word_.compare_exchange_weak(seen, (seen & kLargest) + 1));
  if (seen & kWakeWanted) kernel::futex_wake(&word_, 1, sharing);
  return 0;
}

int Semaphore::try_wait() {
  std::uint32_t seen = word_.load(kRelaxed);
  do {
    if ((seen & kLargest) == 0) return EAGAIN;
  } while (!word_.compare_exchange_weak(seen, seen - 1));
  return 0;
}

int Semaphore::wait(const Deadline* deadline) {
  thread::exit_if_canceled();
  if (try_wait() == 0) return 0;

  waiters_.fetch_add(1);
  int error = 0;
  while (error == 0 && try_wait() != 0) {
    if ((word_.fetch_or(kWakeWanted) & kLargest) != 0) continue;
    error = thread::interruptible(kernel::futex_wait_call(&word_, kWakeWanted, deadline, sharing_))
                .error();
    if (error == EAGAIN) error = 0;
  }
  if (waiters_.fetch_sub(1) > 1 && (word_.fetch_or(kWakeWanted) & kLargest) != 0) {
    kernel::futex_wake(&word_, 1, sharing_);
  }
  if (error == ECANCELED) thread::exit_if_canceled();
  return error;
}

BOBBIN_EXPORT int sem_init(sem_t* semaphore, int shared, unsigned count) noexcept {
  if (count > Semaphore::kLargest) return kernel::fail(EINVAL);
  new (semaphore) Semaphore(count, shared_if(shared != 0));
  return 0;
}

BOBBIN_EXPORT int sem_destroy(sem_t* /*semaphore*/) noexcept { return 0; }

BOBBIN_EXPORT int sem_getvalue(sem_t* semaphore, int* count) noexcept {
  *count = static_cast<int>(as<Semaphore>(semaphore).count());
  return 0;
}

BOBBIN_EXPORT int sem_post(sem_t* semaphore) noexcept {
  return through_errno(as<Semaphore>(semaphore).post());
}

BOBBIN_EXPORT int sem_trywait(sem_t* semaphore) noexcept {
  return through_errno(as<Semaphore>(semaphore).try_wait());
}

BOBBIN_EXPORT int sem_wait(sem_t* semaphore) {
  return through_errno(as<Semaphore>(semaphore).wait());
}

}  // namespace bobbin::sync
