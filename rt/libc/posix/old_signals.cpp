// The ways to block a signal that came before sigprocmask. Shells still use them.

#include <csignal>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/signals.h"

namespace {

// BSD's masks are one int, for signals 1 to 32.
int exchange_short_mask(int how, int mask) {
  sigset_t set{};
  sigset_t previous{};
  set.__val[0] = static_cast<unsigned>(mask);
  sigprocmask(how, &set, &previous);
  return static_cast<int>(previous.__val[0]);
}

int change_one(int how, int number) {
  sigset_t set{};
  return sigaddset(&set, number) < 0 ? -1 : sigprocmask(how, &set, nullptr);
}

}  // namespace

BOBBIN_EXPORT int sigblock(int mask) noexcept { return exchange_short_mask(SIG_BLOCK, mask); }

BOBBIN_EXPORT int sigsetmask(int mask) noexcept { return exchange_short_mask(SIG_SETMASK, mask); }

BOBBIN_EXPORT int sighold(int number) noexcept { return change_one(SIG_BLOCK, number); }

BOBBIN_EXPORT int sigrelse(int number) noexcept { return change_one(SIG_UNBLOCK, number); }
