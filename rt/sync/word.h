// The objects here live in the program's memory, in the types of the system's headers, and may
// never see an init call: each one's initial state is what glibc's static initialiser gives it.
//
// One rule shapes every release. The moment a lock is free, another thread may take it, destroy it
// and unmap it. So the releasing store comes last, but for the futex call, which is harmless on
// memory that is gone.
#pragma once

#include <atomic>
#include <cstdint>

#include "rt/kernel/futex.h"

namespace bobbin::sync {

using kernel::Deadline;
using kernel::FutexWord;
using kernel::Sharing;

inline constexpr auto kRelaxed = std::memory_order_relaxed;
inline constexpr auto kAcquire = std::memory_order_acquire;
inline constexpr auto kRelease = std::memory_order_release;

// Sees the program's storage as one of our types.
template <class Ours, class Theirs>
Ours& as(Theirs* storage) {
  static_assert(sizeof(Ours) <= sizeof(Theirs));
  static_assert(alignof(Ours) <= alignof(Theirs));
  return *reinterpret_cast<Ours*>(storage);
}

constexpr Sharing shared_if(bool shared) { return shared ? Sharing::kShared : Sharing::kPrivate; }

// Whether a futex wait ended for a reason that the caller must report.
constexpr bool gave_up(int error) { return error == ETIMEDOUT || error == EINVAL; }

// Counts the threads that are inside a wait. A program may destroy a barrier or a condition
// variable as soon as its waiters are woken, so destruction waits until they have really left.
class Visitors {
 public:
  void enter() { word_.fetch_add(kOne); }
  bool any() const { return word_.load() >= kOne; }

  void leave(Sharing sharing) {
    if (word_.fetch_sub(kOne, kRelease) == (kOne | kAwaited))
      kernel::futex_wake(&word_, 1, sharing);
  }

  void wait_until_gone(Sharing sharing) {
    for (std::uint32_t seen = word_.fetch_or(kAwaited, kAcquire) | kAwaited; seen != kAwaited;
         seen = word_.load(kAcquire)) {
      kernel::futex_wait(&word_, seen, nullptr, sharing);
    }
  }

 private:
  static constexpr std::uint32_t kAwaited = 1;
  static constexpr std::uint32_t kOne = 2;

  FutexWord word_ = 0;
};

}  // namespace bobbin::sync
