// Reading and setting clocks.

#include <sched.h>
#include <sys/time.h>

#include <ctime>

#include "rt/libc/posix/clock.h"
#include "rt/libc/posix/exports.h"

namespace {

template <class Time>
int read_into(clockid_t clock, Time& time) {
  kernel::Timespec now;
  return posix::read_clock(clock, now) < 0 ? -1 : posix::narrow(now, time);
}

// The real-time clock as of the last tick, which is cheaper to read.
time_t read_seconds(time_t* copy) {
  timespec now{};
  if (read_into(CLOCK_REALTIME_COARSE, now) < 0) return -1;
  if (copy != nullptr) *copy = now.tv_sec;
  return now.tv_sec;
}

// For the calls that answer with one span of time.
int ask_for_span(long number, int subject, timespec* span) {
  kernel::Timespec wide{};
  if (posix::forward(number, subject, &wide) < 0) return -1;
  return span != nullptr ? posix::narrow(wide, *span) : 0;
}

int set_clock(clockid_t clock, const kernel::Timespec& time) {
  return posix::forward(BOBBIN_CLOCK_CALL(clock_settime), clock, &time);
}

}  // namespace

BOBBIN_EXPORT int clock_gettime(clockid_t clock, timespec* time) noexcept {
  if constexpr (posix::kWideWords) {  // The layouts agree.
    return posix::read_clock(clock, *reinterpret_cast<kernel::Timespec*>(time));
  } else {
    return read_into(clock, *time);
  }
}

BOBBIN_EXPORT int gettimeofday(timeval* time, void* zone) noexcept {
  if (zone != nullptr) *static_cast<struct timezone*>(zone) = {};
  return posix::is_null(time) ? 0 : read_into(CLOCK_REALTIME, *time);
}

BOBBIN_EXPORT time_t time(time_t* copy) noexcept {
  return bobbin::elf::VdsoFunction<arch::kVdsoSeconds, read_seconds>::call(copy);
}

BOBBIN_EXPORT int timespec_get(timespec* time, int base) noexcept {
  return base == TIME_UTC && read_into(CLOCK_REALTIME, *time) == 0 ? base : 0;
}

BOBBIN_EXPORT int clock_getres(clockid_t clock, timespec* step) noexcept {
  return ask_for_span(BOBBIN_TIME_CALL(clock_getres), clock, step);
}

BOBBIN_EXPORT int timespec_getres(timespec* step, int base) noexcept {
  return base == TIME_UTC && clock_getres(CLOCK_REALTIME, step) == 0 ? base : 0;
}

BOBBIN_EXPORT int sched_rr_get_interval(pid_t pid, timespec* slice) noexcept {
  return ask_for_span(BOBBIN_TIME_CALL(sched_rr_get_interval), pid, slice);
}

BOBBIN_EXPORT int clock_settime(clockid_t clock, const timespec* time) noexcept {
  return set_clock(clock, posix::widen(*time));
}

BOBBIN_EXPORT int settimeofday(const timeval* time, const struct timezone* zone) noexcept {
  if (zone == nullptr) return set_clock(CLOCK_REALTIME, posix::widen(*time));
  return time == nullptr ? posix::forward(__NR_settimeofday, nullptr, zone) : kernel::fail(EINVAL);
}
