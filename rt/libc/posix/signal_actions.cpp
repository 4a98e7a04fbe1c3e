// What a signal does when it arrives.

#include <atomic>
#include <csignal>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/signals.h"

namespace {

// The signals that siginterrupt has told `signal` not to give SA_RESTART.
constinit std::atomic<unsigned long> interrupting[posix::kMaskWords] = {};

int exchange_action(int number, const kernel::SignalAction* wanted, kernel::SignalAction* old) {
  if (!posix::is_program_signal(number)) return kernel::fail(EINVAL);
  return kernel::report(kernel::set_action(number, wanted, old));
}

sighandler_t exchange_handler(int number, sighandler_t handler, unsigned flags) {
  if (handler == SIG_ERR) {
    kernel::fail(EINVAL);
    return SIG_ERR;
  }
  kernel::SignalAction wanted = posix::action_for(handler);
  wanted.flags = flags;
  kernel::SignalAction old;
  return exchange_action(number, &wanted, &old) < 0 ? SIG_ERR : posix::handler_of(old);
}

bool interrupts(int number) {
  const posix::SignalBit place(number);
  return posix::is_signal(number) && (interrupting[place.word] & place.bit) != 0;
}

}  // namespace

BOBBIN_EXPORT int sigaction(int number, const struct sigaction* action,
                            struct sigaction* previous) noexcept {
  kernel::SignalAction wanted;
  kernel::SignalAction old;
  if (action != nullptr) {
    wanted = posix::action_for(action->sa_handler);
    wanted.flags = static_cast<unsigned>(action->sa_flags);
    wanted.mask = posix::to_kernel(action->sa_mask);
  }
  if (exchange_action(number, action != nullptr ? &wanted : nullptr, &old) < 0) return -1;
  if (previous != nullptr) {
    *previous = {};
    previous->sa_handler = posix::handler_of(old);
    previous->sa_flags = static_cast<int>(old.flags);
    previous->sa_mask = posix::to_program(old.mask);
  }
  return 0;
}

// BSD's meaning: the handler stays, and system calls resume.
BOBBIN_EXPORT sighandler_t signal(int number, sighandler_t handler) noexcept {
  return exchange_handler(number, handler, interrupts(number) ? 0 : SA_RESTART);
}

BOBBIN_ALIAS(bsd_signal, signal);

// System V's, which strict C and POSIX programs get: the handler runs once.
BOBBIN_EXPORT sighandler_t __sysv_signal(int number, sighandler_t handler) noexcept {
  return exchange_handler(number, handler, SA_RESETHAND | SA_NODEFER);
}

BOBBIN_EXPORT sighandler_t sysv_signal(int number, sighandler_t handler) noexcept {
  return __sysv_signal(number, handler);
}

BOBBIN_EXPORT int sigignore(int number) noexcept {
  return exchange_handler(number, SIG_IGN, 0) == SIG_ERR ? -1 : 0;
}

BOBBIN_EXPORT int siginterrupt(int number, int interrupt) noexcept {
  kernel::SignalAction action;
  if (exchange_action(number, nullptr, &action) < 0) return -1;
  const posix::SignalBit place(number);
  if (interrupt != 0) {
    interrupting[place.word] |= place.bit;
    action.flags &= ~static_cast<unsigned long>(SA_RESTART);
  } else {
    interrupting[place.word] &= ~place.bit;
    action.flags |= SA_RESTART;
  }
  return exchange_action(number, &action, nullptr);
}

BOBBIN_EXPORT int sigaltstack(const stack_t* stack, stack_t* previous) noexcept {
  return posix::forward(__NR_sigaltstack, stack, previous);
}
