// The two catch-all calls. Nothing here depends on time_t, but the headers rename both with it.

#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <termios.h>

#include <cstdarg>

#include "arch/terminal.h"
#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT int ioctl(int fd, unsigned long request, ...) noexcept {
  va_list rest;
  va_start(rest, request);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  // Where a request's number encodes the size of its argument, a program's TCGETS speaks of the
  // C library's termios, which the kernel does not know.
  if constexpr (TCGETS != arch::kGetTerminal) {
    auto* settings = static_cast<termios*>(argument);
    if (request == TCGETS) return tcgetattr(fd, settings);
    if (request >= TCSETS && request <= TCSETSF) {
      return tcsetattr(fd, TCSANOW + static_cast<int>(request - TCSETS), settings);
    }
  }
  return posix::forward(__NR_ioctl, fd, request, argument);
}

BOBBIN_EXPORT int prctl(int option, ...) noexcept {
  va_list rest;
  va_start(rest, option);
  long words[4];
  for (long& word : words) word = va_arg(rest, long);
  va_end(rest);
  return posix::forward(__NR_prctl, option, words[0], words[1], words[2], words[3]);
}
