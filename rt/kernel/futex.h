// A futex lets a thread sleep until a 32-bit word changes. The kernel compares the word and queues
// the thread in one step, so a wake-up cannot slip in between. A wait may also end for no reason:
// every caller looks at its word again.
#pragma once

#include <linux/futex.h>

#include <atomic>
#include <cstdint>

#include "arch/calls.h"
#include "rt/kernel/call.h"
#include "rt/kernel/time.h"

namespace bobbin::kernel {

using FutexWord = std::atomic<std::uint32_t>;

// Waiter and waker must agree. A private futex is cheaper, but works within one process only.
enum class Sharing { kPrivate = FUTEX_PRIVATE_FLAG, kShared = 0 };

inline constexpr int kEveryone = __INT_MAX__;

// The call that waits while `*word == expected`. It fails with EAGAIN if the word differs, and with
// EINTR, ETIMEDOUT or, for a bad deadline, EINVAL.
inline Call futex_wait_call(const void* word, std::uint32_t expected,
                            const Deadline* deadline = nullptr,
                            Sharing sharing = Sharing::kPrivate) {
  // The kernel refuses a time before its clock's start, but that is just a deadline that has
  // passed.
  static constexpr Timespec kLongAgo = {};
  int operation = FUTEX_WAIT_BITSET | static_cast<int>(sharing);
  const Timespec* time = nullptr;
  if (deadline) {
    if (deadline->clock == kRealtimeClock) operation |= FUTEX_CLOCK_REALTIME;
    time = deadline->time.seconds < 0 && deadline->time.valid() ? &kLongAgo : &deadline->time;
  }
  return Call(arch::kFutex, word, operation, expected, time, nullptr, FUTEX_BITSET_MATCH_ANY);
}

// Returns 0 or an error number.
inline int futex_wait(const void* word, std::uint32_t expected, const Deadline* deadline = nullptr,
                      Sharing sharing = Sharing::kPrivate) {
  return perform(futex_wait_call(word, expected, deadline, sharing)).error();
}

inline void futex_wake(const void* word, int count, Sharing sharing = Sharing::kPrivate) {
  call(arch::kFutex, word, FUTEX_WAKE | static_cast<int>(sharing), count);
}

}  // namespace bobbin::kernel
