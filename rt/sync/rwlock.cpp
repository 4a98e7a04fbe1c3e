#include "rt/sync/rwlock.h"

#include "rt/base/export.h"
#include "rt/base/rarely.h"
#include "rt/thread/thread.h"

namespace bobbin::sync {
namespace {

constexpr std::uint32_t kReadersAsleep = 1U << 31;
constexpr std::uint32_t kWritersAsleep = 1U << 30;
constexpr std::uint32_t kAsleep = kReadersAsleep | kWritersAsleep;
constexpr std::uint32_t kWriter = 1U << 29;
constexpr std::uint32_t kReaders = kWriter - 1;

[[gnu::noinline]] int read_or_wait(pthread_rwlock_t* lock) { return RwLock(lock).read(); }
[[gnu::noinline]] int write_or_wait(pthread_rwlock_t* lock) { return RwLock(lock).write(); }

}  // namespace

bool RwLock::bars_readers(std::uint32_t seen) const {
  return (seen & kWriter) != 0 || ((seen & kWritersAsleep) != 0 && prefers_writers());
}

// Sets `flags`, then sleeps as one of `kind`, unless the state is no longer the one seen.
int RwLock::sleep(std::uint32_t seen, std::uint32_t flags, std::uint32_t kind,
                  const Deadline* deadline) {
  if (!state().compare_exchange_strong(seen, seen | flags, kRelaxed)) return EAGAIN;
  kernel::Call call = kernel::futex_wait_call(&state(), seen | flags, deadline, sharing());
  call.words[6] = kernel::Call::to_word(kind);
  return kernel::perform(call).error();
}

// Returns whether anybody woke. Reads nothing of the lock, which may be gone.
bool RwLock::wake(std::uint32_t kind, int count, Sharing sharing) {
  const int operation = FUTEX_WAKE_BITSET | static_cast<int>(sharing);
  return kernel::call(arch::kFutex, &state(), operation, count, nullptr, nullptr, kind).value() > 0;
}

int RwLock::try_read() {
  std::uint32_t seen = state().load(kRelaxed);
  do {
    if (bars_readers(seen)) return EBUSY;
    if ((seen & kReaders) == kReaders) return EAGAIN;
  } while (!state().compare_exchange_weak(seen, seen + 1, kAcquire, kRelaxed));
  return 0;
}

int RwLock::read(const Deadline* deadline) {
  for (;;) {
    if (const int error = try_read(); error != EBUSY) return error;
    if (writer_id().load(kRelaxed) == thread::current_id()) return EDEADLK;
    const std::uint32_t seen = state().load(kRelaxed);
    if (!bars_readers(seen)) continue;
    const int error = sleep(seen, kReadersAsleep, kReadersAsleep, deadline);
    if (gave_up(error)) return error;
  }
}

bool RwLock::take_for_writing(std::uint32_t flags) {
  std::uint32_t expected = 0;
  if (!state().compare_exchange_strong(expected, kWriter | flags, kAcquire, kRelaxed)) return false;
  writer_id().store(thread::current_id(), kRelaxed);
  return true;
}

int RwLock::try_write() { return take_for_writing(0) ? 0 : EBUSY; }

int RwLock::write(const Deadline* deadline) {
  std::uint32_t owed = 0;  // the flags that were cleared when this thread was woken
  while (!take_for_writing(owed)) {
    if (writer_id().load(kRelaxed) == thread::current_id()) return EDEADLK;
    const std::uint32_t seen = state().load(kRelaxed);
    if (seen == 0) continue;
    const int error = sleep(seen, owed | kWritersAsleep, kWritersAsleep, deadline);
    if (error == 0) owed = prefers_writers() ? kAsleep : kWritersAsleep;
    if (!gave_up(error)) continue;
    if (prefers_writers()) {
      // Readers may be waiting for this writer alone. Let every sleeper think again.
      state().fetch_and(~kAsleep, kRelaxed);
      wake(kAsleep, kernel::kEveryone, sharing());
    }
    return error;
  }
  return 0;
}

void RwLock::unlock() {
  const Sharing lock_sharing = sharing();
  const bool writers_first = prefers_writers();
  std::uint32_t seen = state().load(kRelaxed);
  if (seen & kWriter) writer_id().store(0, kRelaxed);
  const auto after = [&seen] { return (seen & kReaders) > 1 ? seen - 1 : 0; };
  while (!state().compare_exchange_weak(seen, after(), kRelease, kRelaxed)) {
  }
  if (after() != 0 || (seen & kAsleep) == 0) return;

  if (writers_first && (seen & kWritersAsleep) && wake(kWritersAsleep, 1, lock_sharing)) return;
  if (seen & kReadersAsleep) wake(kReadersAsleep, kernel::kEveryone, lock_sharing);
  if (!writers_first && (seen & kWritersAsleep)) wake(kWritersAsleep, 1, lock_sharing);
}

BOBBIN_EXPORT int pthread_rwlock_init(pthread_rwlock_t* lock,
                                      const pthread_rwlockattr_t* attributes) noexcept {
  const Attributes chosen = Attributes::of(attributes);
  *lock = {};
  lock->__data.__flags = chosen.kind;
  lock->__data.__shared = chosen.shared ? 1 : 0;
  return 0;
}

BOBBIN_EXPORT int pthread_rwlock_destroy(pthread_rwlock_t* /*lock*/) noexcept { return 0; }

// A free lock is taken without a further call, or the frame that waiting needs.
BOBBIN_EXPORT [[gnu::flatten]] int pthread_rwlock_rdlock(pthread_rwlock_t* lock) noexcept {
  return rarely(RwLock(lock).try_read() != 0) ? read_or_wait(lock) : 0;
}

BOBBIN_EXPORT [[gnu::flatten]] int pthread_rwlock_wrlock(pthread_rwlock_t* lock) noexcept {
  return rarely(RwLock(lock).try_write() != 0) ? write_or_wait(lock) : 0;
}

BOBBIN_EXPORT int pthread_rwlock_tryrdlock(pthread_rwlock_t* lock) noexcept {
  return RwLock(lock).try_read();
}

BOBBIN_EXPORT int pthread_rwlock_trywrlock(pthread_rwlock_t* lock) noexcept {
  return RwLock(lock).try_write();
}

BOBBIN_EXPORT [[gnu::flatten]] int pthread_rwlock_unlock(pthread_rwlock_t* lock) noexcept {
  RwLock(lock).unlock();
  return 0;
}

BOBBIN_ALIAS(__pthread_rwlock_init, pthread_rwlock_init);
BOBBIN_ALIAS(__pthread_rwlock_destroy, pthread_rwlock_destroy);
BOBBIN_ALIAS(__pthread_rwlock_rdlock, pthread_rwlock_rdlock);
BOBBIN_ALIAS(__pthread_rwlock_wrlock, pthread_rwlock_wrlock);
BOBBIN_ALIAS(__pthread_rwlock_tryrdlock, pthread_rwlock_tryrdlock);
BOBBIN_ALIAS(__pthread_rwlock_trywrlock, pthread_rwlock_trywrlock);
BOBBIN_ALIAS(__pthread_rwlock_unlock, pthread_rwlock_unlock);

}  // namespace bobbin::sync
