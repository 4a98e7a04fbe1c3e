// How much processor time a process has used.

#include <sys/times.h>

#include <ctime>

#include "rt/libc/posix/clock.h"
#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT clock_t clock() noexcept {
  kernel::Timespec used{};
  if (posix::read_clock(CLOCK_PROCESS_CPUTIME_ID, used) < 0) return -1;
  return static_cast<clock_t>(used.seconds * CLOCKS_PER_SEC + used.nanoseconds / 1000);
}

// The tick count wraps, so a result that looks like an error is none.
BOBBIN_EXPORT clock_t times(tms* used) noexcept { return kernel::call(__NR_times, used).value(); }

BOBBIN_EXPORT int clock_getcpuclockid(pid_t pid, clockid_t* clock) noexcept {
  // The kernel numbers such a clock by the complement of the pid, above three bits for its kind.
  constexpr unsigned kScheduledTime = 2;
  const auto id = static_cast<clockid_t>(~static_cast<unsigned>(pid) << 3 | kScheduledTime);
  const int error = kernel::call(BOBBIN_TIME_CALL(clock_getres), id, nullptr).error();
  if (error == 0) *clock = id;
  return error == EINVAL ? ESRCH : error;
}
