// Reading clocks, without entering the kernel where the vDSO allows.
#pragma once

#include <cstdint>
#include <ctime>

#include "arch/calls.h"
#include "rt/libc/posix/times.h"
#include "rt/libc/posix/vdso.h"

namespace bobbin::posix {

inline long ask_kernel_for_time(clockid_t clock, kernel::Timespec* now) {
  return kernel::call(arch::kClockGettime, clock, now).value();
}

// Returns 0, or -1 with errno set.
inline int read_clock(clockid_t clock, kernel::Timespec& now) {
  const auto status =
      static_cast<int>(VdsoFunction<arch::kVdsoClock, ask_kernel_for_time>::call(clock, &now));
  if (status == 0) [[likely]] {
    return 0;
  }
  return kernel::fail(status < 0 ? -status : status);  // The sign depends on the vDSO.
}

inline long read_coarse_seconds(long* /*copy*/) {
  kernel::Timespec now{};
  read_clock(CLOCK_REALTIME_COARSE, now);
  return static_cast<long>(now.seconds);
}

// The real-time clock in whole seconds, as of the last tick.
inline std::int64_t read_seconds() {
  if constexpr (kWideWords) {
    return VdsoFunction<arch::kVdsoSeconds, read_coarse_seconds>::call(nullptr);
  } else {
    kernel::Timespec now{};
    read_clock(CLOCK_REALTIME_COARSE, now);
    return now.seconds;
  }
}

}  // namespace bobbin::posix
