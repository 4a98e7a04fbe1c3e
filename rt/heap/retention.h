// How much free memory an arena keeps, rather than give it back to the kernel.
//
// Giving back is cheap, but taking back costs a page fault for each page. So an arena starts by
// keeping little, and learns: what it had to take back within a second, it keeps the next time,
// up to a ceiling that doubles each time it is met. It forgets again when more than that falls
// free, or when the memory lies unused for a second.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "rt/base/align.h"

namespace bobbin::heap {

inline constexpr std::size_t kAlwaysKept = kMiB;
inline constexpr std::size_t kFirstCeiling = 64 * kMiB;
inline constexpr std::size_t kPlenty = SIZE_MAX / 4;  // keeps the sums from overflowing
inline constexpr std::uint32_t kPeriod = 1000;
inline constexpr unsigned kFreesPerLook = 1024;

// `Clock::now()` counts milliseconds. It is a system call, so it is asked rarely.
template <class Clock>
class Retention {
 public:
  // An allocation has left `spare` bytes of free memory, and needed `fresh` ones from the kernel.
  void note_allocation(std::size_t spare, std::size_t fresh) {
    least_spare_ = std::min(least_spare_, spare);
    if (given_back_ == 0) return;
    taken_back_ += fresh;
    if (taken_back_ >= std::min(given_back_, kAlwaysKept / 4)) learn();
  }

  // After a free: how many of the `spare` bytes should go back to the kernel.
  std::size_t surplus(std::size_t spare, std::size_t in_use) {
    const std::size_t usual = kAlwaysKept + in_use / 2;  // a busy heap has gaps
    if (spare <= usual) return 0;
    const std::size_t ceiling = std::max(kFirstCeiling + raised_, in_use);
    if (spare - usual > std::min(learned_, ceiling)) {
      if (learned_ > ceiling) raised_ = std::min(2 * raised_ + kFirstCeiling, kPlenty);
      learned_ = 0;
      return spare;
    }
    return ++frees_ % kFreesPerLook == 0 ? unused_for_a_period(spare) : 0;
  }

  void note_given_back(std::size_t size) {
    note_traffic();
    given_back_ += std::min(size, kPlenty - given_back_);
  }

 private:
  void note_traffic() {
    const std::uint32_t now = Clock::now();
    if (now - last_traffic_ > kPeriod) given_back_ = 0;
    last_traffic_ = now;
  }

  // Learns twice the amount, so that a slightly larger round of the same work fits too.
  [[gnu::noinline]] void learn() {
    note_traffic();
    const std::size_t regretted = std::min(taken_back_, given_back_);
    learned_ = std::min(learned_ + 2 * regretted, kPlenty);
    given_back_ -= regretted;
    taken_back_ = 0;
  }

  [[gnu::noinline]] std::size_t unused_for_a_period(std::size_t spare) {
    const std::uint32_t now = Clock::now();
    if (now - period_start_ < kPeriod) return 0;
    const std::size_t unused = least_spare_ > kAlwaysKept ? least_spare_ : 0;
    learned_ -= std::min(learned_, unused);
    raised_ -= std::min(raised_, unused);
    period_start_ = now;
    least_spare_ = spare;
    return unused;
  }

  std::size_t learned_ = 0;
  std::size_t raised_ = 0;  // how far the ceiling has risen
  std::size_t given_back_ = 0;
  std::size_t taken_back_ = 0;
  std::size_t least_spare_ = 0;     // since `period_start_`
  std::uint32_t last_traffic_ = 0;  // when memory last went to or from the kernel
  std::uint32_t period_start_ = 0;
  unsigned frees_ = 0;
};

}  // namespace bobbin::heap
