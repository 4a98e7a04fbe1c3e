// Timers that send a signal: making them, and the alarm clock.

#include "rt/libc/posix/timers.h"

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <csignal>

#include "rt/libc/posix/exports.h"

namespace {

// Returns what was left of the previous alarm.
posix::WordTime set_alarm(const posix::IntervalTimer& wanted) {
  posix::IntervalTimer previous{};
  kernel::call(__NR_setitimer, ITIMER_REAL, &wanted, &previous);
  return previous.value;
}

}  // namespace

BOBBIN_EXPORT int timer_create(clockid_t clock, sigevent* event, timer_t* timer) noexcept {
  // The kernel would take SIGEV_THREAD for a signal, and no thread would ever start.
  if (event != nullptr && event->sigev_notify == SIGEV_THREAD) return kernel::fail(ENOTSUP);
  int number = 0;
  if (posix::forward(__NR_timer_create, clock, event, &number) < 0) return -1;
  *timer = reinterpret_cast<timer_t>(std::intptr_t{number});
  return 0;
}

BOBBIN_EXPORT int timer_delete(timer_t timer) noexcept {
  return posix::forward(__NR_timer_delete, posix::timer_number(timer));
}

BOBBIN_EXPORT int timer_getoverrun(timer_t timer) noexcept {
  return posix::forward(__NR_timer_getoverrun, posix::timer_number(timer));
}

BOBBIN_EXPORT unsigned alarm(unsigned seconds) noexcept {
  const auto span = static_cast<long>(std::min<unsigned long>(seconds, LONG_MAX));
  const posix::WordTime left = set_alarm({{}, {span, 0}});
  // Round to the nearest second, but never to 0, which means that no alarm was set.
  const bool round_up = left.microseconds >= (left.seconds == 0 ? 1 : 500'000);
  return static_cast<unsigned>(left.seconds) + (round_up ? 1 : 0);
}

BOBBIN_EXPORT useconds_t ualarm(useconds_t first, useconds_t interval) noexcept {
  const auto span = [](useconds_t total) {
    return posix::WordTime{static_cast<long>(total / 1'000'000),
                           static_cast<long>(total % 1'000'000)};
  };
  const posix::WordTime left = set_alarm({span(interval), span(first)});
  return static_cast<useconds_t>(left.seconds) * 1'000'000 +
         static_cast<useconds_t>(left.microseconds);
}
