// Taking a blocked signal without running a handler.

#include <csignal>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/signals.h"
#include "rt/libc/posix/times.h"

namespace {

kernel::Result take_signal(const sigset_t* wanted, siginfo_t* info, const timespec* timeout) {
  kernel::Timespec room{};
  const kernel::Result result =
      posix::call_blocking(BOBBIN_TIME_CALL(rt_sigtimedwait), posix::ProgramMask(wanted).get(),
                           info, posix::widen_timeout(timeout, room), posix::kMaskSize);
  // raise() sends with tgkill, but POSIX wants its signals to look like those of kill().
  if (result.ok() && info != nullptr && info->si_code == SI_TKILL) info->si_code = SI_USER;
  return result;
}

}  // namespace

BOBBIN_EXPORT int sigtimedwait(const sigset_t* wanted, siginfo_t* info, const timespec* timeout) {
  return kernel::report(take_signal(wanted, info, timeout));
}

BOBBIN_EXPORT int sigwaitinfo(const sigset_t* wanted, siginfo_t* info) {
  return kernel::report(take_signal(wanted, info, nullptr));
}

BOBBIN_EXPORT int sigwait(const sigset_t* wanted, int* number) {
  for (;;) {
    const kernel::Result result = take_signal(wanted, nullptr, nullptr);
    if (result.ok()) *number = static_cast<int>(result.value());
    if (result.error() != EINTR) return result.error();
  }
}
