// Setting and reading the three kinds of timer: POSIX timers, timer descriptors, interval timers.

#include <sys/time.h>
#include <sys/timerfd.h>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/timers.h"

namespace {

struct WideSetting {
  kernel::Timespec interval;
  kernel::Timespec value;
};

int report(const WideSetting& from, itimerspec* to) {
  if (to == nullptr) return 0;
  return posix::narrow(from.interval, to->it_interval) | posix::narrow(from.value, to->it_value);
}

int report(const posix::IntervalTimer& from, itimerval* to) {
  if (to != nullptr) *to = {posix::to_timeval(from.interval), posix::to_timeval(from.value)};
  return 0;
}

template <class KernelSetting, class Setting>
int get(long number, int timer, Setting* setting) {
  KernelSetting current{};
  return posix::forward(number, timer, &current) < 0 ? -1 : report(current, setting);
}

int set(long number, int timer, int flags, const itimerspec* setting, itimerspec* previous) {
  if (setting == nullptr) return kernel::fail(EINVAL);
  const WideSetting wanted{posix::widen(setting->it_interval), posix::widen(setting->it_value)};
  WideSetting old{};
  return posix::forward(number, timer, flags, &wanted, &old) < 0 ? -1 : report(old, previous);
}

bool to_words(const timeval& from, posix::WordTime& to) {
  return posix::store(to.seconds, from.tv_sec) && posix::store(to.microseconds, from.tv_usec);
}

}  // namespace

BOBBIN_EXPORT int timer_gettime(timer_t timer, itimerspec* setting) noexcept {
  return get<WideSetting>(BOBBIN_CLOCK_CALL(timer_gettime), posix::timer_number(timer), setting);
}

BOBBIN_EXPORT int timer_settime(timer_t timer, int flags, const itimerspec* setting,
                                itimerspec* previous) noexcept {
  return set(BOBBIN_CLOCK_CALL(timer_settime), posix::timer_number(timer), flags, setting,
             previous);
}

BOBBIN_EXPORT int timerfd_gettime(int fd, itimerspec* setting) noexcept {
  return get<WideSetting>(BOBBIN_CLOCK_CALL(timerfd_gettime), fd, setting);
}

BOBBIN_EXPORT int timerfd_settime(int fd, int flags, const itimerspec* setting,
                                  itimerspec* previous) noexcept {
  return set(BOBBIN_CLOCK_CALL(timerfd_settime), fd, flags, setting, previous);
}

BOBBIN_EXPORT int getitimer(__itimer_which_t which, itimerval* setting) noexcept {
  return get<posix::IntervalTimer>(__NR_getitimer, which, setting);
}

BOBBIN_EXPORT int setitimer(__itimer_which_t which, const itimerval* setting,
                            itimerval* previous) noexcept {
  posix::IntervalTimer wanted{};
  posix::IntervalTimer old{};
  if (setting != nullptr && !(to_words(setting->it_interval, wanted.interval) &&
                              to_words(setting->it_value, wanted.value))) {
    return kernel::fail(EOVERFLOW);
  }
  return posix::forward(__NR_setitimer, which, &wanted, &old) < 0 ? -1 : report(old, previous);
}
