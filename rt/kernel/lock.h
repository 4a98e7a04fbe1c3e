// The lock that guards the runtime's own data. It needs no TLS, is not recursive, and is never a
// cancellation point.
#pragma once

#include <atomic>

#include "rt/base/rarely.h"
#include "rt/kernel/futex.h"

namespace bobbin::kernel {

// Set, for good, by the only thread just before it starts the second.
inline constinit bool has_threads = false;

class Lock {
 public:
  void lock() {
    if (!try_lock()) [[unlikely]] {
      wait();
    }
  }

  bool try_lock() {
    // Next to an atomic instruction a jump costs nothing, so the lone thread gets the straight
    // path.
    if (has_threads) [[unlikely]] {
      std::uint32_t expected = kFree;
      return state_.compare_exchange_strong(expected, kHeld, kAcquire);
    }
    if (rarely(state_.load(kRelaxed) != kFree)) return false;
    state_.store(kHeld, kRelaxed);
    std::atomic_signal_fence(kAcquire);
    return true;
  }

  void unlock() {
    if (has_threads) [[unlikely]] {
      if (state_.exchange(kFree, kRelease) == kWaitedFor) futex_wake(&state_, 1);
    } else {
      state_.store(kFree, kRelease);
    }
  }

  // For the child of a fork, in which the holder may not exist.
  void reset() { state_.store(kFree, kRelaxed); }

 private:
  enum : std::uint32_t { kFree, kHeld, kWaitedFor };
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr auto kAcquire = std::memory_order_acquire;
  static constexpr auto kRelease = std::memory_order_release;

  // A thread that has slept cannot know whether others still do, so it takes the lock as
  // kWaitedFor.
  [[gnu::noinline]] void wait() {
    while (state_.exchange(kWaitedFor, kAcquire) != kFree) futex_wait(&state_, kWaitedFor);
  }

  FutexWord state_ = kFree;
};

// Holds a lock for a scope.
template <class L>
class [[nodiscard]] Locked {
 public:
  explicit Locked(L& lock) : lock_(lock) { lock_.lock(); }
  ~Locked() { lock_.unlock(); }
  Locked(const Locked&) = delete;
  Locked& operator=(const Locked&) = delete;

 private:
  L& lock_;
};

[[gnu::noinline]] auto while_holding(Lock& lock, auto work) {
  const Locked locked(lock);
  return work();
}

// For work so short that even a free lock would double it. The only thread can do without, as long
// as the work starts no other.
auto with_lock(Lock& lock, auto work) {
  return rarely(has_threads) ? while_holding(lock, work) : work();
}

// Lets go of a held lock for a scope, to call the program's code.
template <class L>
class [[nodiscard]] Unlocked {
 public:
  explicit Unlocked(L& lock) : lock_(lock) { lock_.unlock(); }
  ~Unlocked() { lock_.lock(); }
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;

 private:
  L& lock_;
};

}  // namespace bobbin::kernel
