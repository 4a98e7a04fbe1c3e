// The word at the heart of a mutex. Unlike kernel::Lock, it can be shared between processes and
// waited for with a deadline.
#pragma once

#include "rt/kernel/lock.h"
#include "rt/sync/word.h"

namespace bobbin::sync {

class Latch {
 public:
  bool held() const { return state_.load(kRelaxed) != kFree; }

  bool try_lock(Sharing sharing) {
    std::uint32_t expected = kFree;
    if (!alone(sharing)) return state_.compare_exchange_strong(expected, kHeld, kAcquire, kRelaxed);
    if (held()) return false;
    state_.store(kHeld, kRelaxed);
    return true;
  }

  // Returns 0, ETIMEDOUT or EINVAL.
  int lock(Sharing sharing, const Deadline* deadline = nullptr) {
    return try_lock(sharing) ? 0 : wait(sharing, deadline);
  }

  void unlock(Sharing sharing) {
    if (alone(sharing)) return state_.store(kFree, kRelease);
    if (state_.exchange(kFree, kRelease) == kWaitedFor) kernel::futex_wake(&state_, 1, sharing);
  }

 private:
  enum : std::uint32_t { kFree, kHeld, kWaitedFor };

  // With nobody to race against, a plain store does the work of an atomic exchange.
  static bool alone(Sharing sharing) {
    return sharing == Sharing::kPrivate && !kernel::has_threads;
  }

  int wait(Sharing sharing, const Deadline* deadline);

  FutexWord state_ = kFree;
};

}  // namespace bobbin::sync
