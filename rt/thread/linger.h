// Waking a sleeping processor can take longer than a short thread's whole life. So pthread_join
// first *lingers*: it stays awake for a moment, and offers its processor to others meanwhile.
//
// That is waste if threads run long, and on a busy machine a yield can cost a whole time slice. So
// when lingering does not pay, it is left out for enough joins to make the loss small on average.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "rt/elf/vdso.h"
#include "rt/kernel/futex.h"

namespace bobbin::thread {

class Linger {
 public:
  // Returns once `done()`, or soon. Threads share the count; a lost update does no harm.
  void until(auto done) {
    if (done()) return;
    if (const unsigned skips = skips_.load(kRelaxed)) return skips_.store(skips - 1, kRelaxed);

    const std::int64_t start = now();
    std::int64_t spent = 0;
    while (spent < kLimit && !done()) {
      kernel::call(__NR_sched_yield);
      for (int spin = 0; spin < kSpins && !done(); ++spin) arch::relax();
      spent = now() - start;
    }
    if (spent < kLimit) return;
    skips_.store(static_cast<unsigned>(std::min(spent / kWastePerJoin, kMaxSkips)), kRelaxed);
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr std::int64_t kLimit = 100'000;  // nanoseconds
  static constexpr int kSpins = 100;  // a few microseconds, in which the end is seen at once
  static constexpr std::int64_t kWastePerJoin = 4'000;
  static constexpr std::int64_t kMaxSkips = 10'000;

  static std::int64_t now() {
    kernel::Timespec time = {};
    elf::read_clock(kernel::kMonotonicClock, time);
    return time.seconds * 1'000'000'000 + time.nanoseconds;
  }

  std::atomic<unsigned> skips_ = 0;
};

}  // namespace bobbin::thread
