// A semaphore is a count and, in the same word, a flag that asks the next post for a wake-up.
//
// That post clears the flag, so a run of posts makes one system call. The thread that it wakes
// passes the duty on: if others still wait, it sets the flag again, and wakes the next one if the
// count allows. A post takes no lock, so a signal handler may make one.
#pragma once

#include "rt/sync/word.h"

namespace bobbin::sync {

// Functions return 0 or an error number.
class Semaphore {
 public:
  static constexpr std::uint32_t kLargest = (1U << 31) - 1;

  Semaphore(std::uint32_t count, Sharing sharing) : word_(count), sharing_(sharing) {}

  std::uint32_t count() const { return word_.load(kRelaxed) & kLargest; }
  int post();
  int try_wait();

  // A cancellation point. A signal handler may interrupt it.
  int wait(const Deadline* deadline = nullptr);

 private:
  static constexpr std::uint32_t kWakeWanted = 1U << 31;

  FutexWord word_;
  std::atomic<std::uint32_t> waiters_ = 0;
  Sharing sharing_;
};

}  // namespace bobbin::sync
