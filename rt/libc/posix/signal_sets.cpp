// Sets of signals, and the calling thread's mask.

#include <csignal>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/signals.h"

namespace {

kernel::Result exchange_mask(int how, const sigset_t* set, sigset_t* previous) {
  return kernel::call(__NR_rt_sigprocmask, how, posix::ProgramMask(set).get(), previous,
                      posix::kMaskSize);
}

}  // namespace

BOBBIN_EXPORT int sigemptyset(sigset_t* set) noexcept {
  *set = {};
  return 0;
}

BOBBIN_EXPORT int sigfillset(sigset_t* set) noexcept {
  *set = posix::to_program(posix::to_kernel(posix::to_program(kernel::SignalSet::all())));
  return 0;
}

BOBBIN_EXPORT int sigaddset(sigset_t* set, int number) noexcept {
  if (!posix::is_program_signal(number)) return kernel::fail(EINVAL);
  const posix::SignalBit place(number);
  set->__val[place.word] |= place.bit;
  return 0;
}

BOBBIN_EXPORT int sigdelset(sigset_t* set, int number) noexcept {
  if (!posix::is_program_signal(number)) return kernel::fail(EINVAL);
  const posix::SignalBit place(number);
  set->__val[place.word] &= ~place.bit;
  return 0;
}

BOBBIN_EXPORT int sigismember(const sigset_t* set, int number) noexcept {
  if (!posix::is_signal(number)) return kernel::fail(EINVAL);
  return posix::SignalBit(number).is_in(*set) ? 1 : 0;
}

BOBBIN_EXPORT int sigisemptyset(const sigset_t* set) noexcept {
  unsigned long members = 0;
  for (std::size_t i = 0; i < posix::kMaskWords; ++i) members |= set->__val[i];
  return members == 0 ? 1 : 0;
}

BOBBIN_EXPORT int sigandset(sigset_t* set, const sigset_t* left, const sigset_t* right) noexcept {
  for (std::size_t i = 0; i < posix::kMaskWords; ++i)
    set->__val[i] = left->__val[i] & right->__val[i];
  return 0;
}

BOBBIN_EXPORT int sigorset(sigset_t* set, const sigset_t* left, const sigset_t* right) noexcept {
  for (std::size_t i = 0; i < posix::kMaskWords; ++i)
    set->__val[i] = left->__val[i] | right->__val[i];
  return 0;
}

BOBBIN_EXPORT int sigprocmask(int how, const sigset_t* set, sigset_t* previous) noexcept {
  return kernel::report(exchange_mask(how, set, previous));
}

BOBBIN_EXPORT int pthread_sigmask(int how, const sigset_t* set, sigset_t* previous) noexcept {
  return exchange_mask(how, set, previous).error();
}

BOBBIN_EXPORT int sigpending(sigset_t* set) noexcept {
  return posix::forward(__NR_rt_sigpending, set, posix::kMaskSize);
}

// SIGRTMIN and SIGRTMAX are macros that call these.
BOBBIN_EXPORT int __libc_current_sigrtmin() noexcept { return kernel::kFirstPublicRealtimeSignal; }

BOBBIN_EXPORT int __libc_current_sigrtmax() noexcept { return kernel::kLastSignal; }
