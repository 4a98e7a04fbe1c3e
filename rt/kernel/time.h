// Times as the kernel takes them: 64-bit on every target, whatever the program's time_t.
#pragma once

#include <cstdint>

namespace bobbin::kernel {

inline constexpr int kRealtimeClock = 0;
inline constexpr int kMonotonicClock = 1;

struct Timespec {
  std::int64_t seconds;
  std::int64_t nanoseconds;

  constexpr bool valid() const { return nanoseconds >= 0 && nanoseconds < 1'000'000'000; }
};

// A moment at which to stop waiting.
struct Deadline {
  int clock;
  Timespec time;

  // A futex can wait on these two clocks only.
  constexpr bool valid_clock() const { return clock == kRealtimeClock || clock == kMonotonicClock; }
};

}  // namespace bobbin::kernel
