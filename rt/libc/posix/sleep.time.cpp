// Sleeping.

#include <unistd.h>

#include <ctime>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/times.h"

namespace {

kernel::Result sleep_on(clockid_t clock, int flags, const timespec& time, timespec* left) {
  kernel::Timespec wide = posix::widen(time);
  const kernel::Result result =
      posix::call_blocking(BOBBIN_TIME_CALL(clock_nanosleep), clock, flags, &wide, &wide);
  if (result.error() == EINTR && left != nullptr && (flags & TIMER_ABSTIME) == 0) {
    posix::narrow(wide, *left);
  }
  return result;
}

}  // namespace

BOBBIN_EXPORT int clock_nanosleep(clockid_t clock, int flags, const timespec* time,
                                  timespec* left) {
  if (clock == CLOCK_THREAD_CPUTIME_ID) return EINVAL;  // It stands still while we sleep.
  return sleep_on(clock, flags, *time, left).error();
}

BOBBIN_EXPORT int nanosleep(const timespec* span, timespec* left) {
  if (span == nullptr) return kernel::fail(EFAULT);
  return kernel::report(sleep_on(CLOCK_REALTIME, 0, *span, left));
}

BOBBIN_EXPORT int usleep(useconds_t microseconds) {
  const timespec span{static_cast<time_t>(microseconds / 1'000'000),
                      static_cast<long>(microseconds % 1'000'000 * 1000)};
  return kernel::report(sleep_on(CLOCK_REALTIME, 0, span, nullptr));
}

BOBBIN_EXPORT unsigned sleep(unsigned seconds) {
  kernel::Timespec left{seconds, 0};
  const int result =
      posix::forward_blocking(BOBBIN_TIME_CALL(clock_nanosleep), CLOCK_REALTIME, 0, &left, &left);
  return result < 0 ? static_cast<unsigned>(left.seconds) : 0;
}
