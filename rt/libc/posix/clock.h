// Reading clocks, without entering the kernel where the vDSO allows.
#pragma once

#include <ctime>

#include "arch/calls.h"
#include "rt/elf/vdso.h"
#include "rt/libc/posix/times.h"

namespace bobbin::posix {

// Returns 0, or -1 with errno set.
inline int read_clock(clockid_t clock, kernel::Timespec& now) {
  const int status = elf::read_clock(clock, now);
  if (status == 0) [[likely]] {
    return 0;
  }
  return kernel::fail(status < 0 ? -status : status);
}

}  // namespace bobbin::posix
