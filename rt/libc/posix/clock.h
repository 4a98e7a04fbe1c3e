// Reading clocks, without entering the kernel where the vDSO allows.
#pragma once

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

}  // namespace bobbin::posix
