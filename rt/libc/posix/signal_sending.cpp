// Sending a signal to a process, and waiting until one has been handled.

#include <unistd.h>

#include <csignal>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/signals.h"

BOBBIN_EXPORT int kill(pid_t pid, int number) noexcept {
  return posix::forward(__NR_kill, pid, number);
}

BOBBIN_EXPORT int killpg(pid_t group, int number) noexcept {
  return group < 0 ? kernel::fail(EINVAL) : posix::forward(__NR_kill, -group, number);
}

BOBBIN_EXPORT int tgkill(pid_t pid, pid_t tid, int number) {
  return posix::forward(__NR_tgkill, pid, tid, number);
}

BOBBIN_EXPORT int sigqueue(pid_t pid, int number, const sigval value) noexcept {
  siginfo_t info{};
  info.si_signo = number;
  info.si_code = SI_QUEUE;
  info.si_pid = posix::forward(__NR_getpid);
  info.si_uid = posix::forward<uid_t>(BOBBIN_ID_CALL(getuid));
  info.si_value = value;
  return posix::forward(__NR_rt_sigqueueinfo, pid, number, &info);
}

BOBBIN_EXPORT int sigsuspend(const sigset_t* blocked) {
  return posix::forward_blocking(__NR_rt_sigsuspend, posix::ProgramMask(blocked).get(),
                                 posix::kMaskSize);
}

// Polling nothing for ever is the same, and exists on every target.
BOBBIN_EXPORT int pause() {
  return posix::forward_blocking(BOBBIN_TIME_CALL(ppoll), nullptr, 0, nullptr, nullptr, 0);
}
