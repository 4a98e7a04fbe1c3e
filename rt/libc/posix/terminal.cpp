// A terminal's settings and its foreground job.

#include "arch/terminal.h"

#include <termios.h>
#include <unistd.h>

#include "rt/libc/posix/exports.h"

namespace {

// cfsetispeed(0) means "the same as the output", which has no encoding but this spare input flag.
constexpr tcflag_t kInputSpeedFollows = 1U << 31;

bool is_speed(speed_t speed) { return speed <= B38400 || (speed >= B57600 && speed <= B4000000); }

// The kernel has one speed for both directions.
int set_speed(termios& settings, speed_t speed) {
  if (!is_speed(speed)) return kernel::fail(EINVAL);
  settings.c_cflag = (settings.c_cflag & ~tcflag_t{CBAUD}) | speed;
  return 0;
}

pid_t ask_for_id(int fd, unsigned long request) {
  pid_t id = 0;
  return posix::forward(__NR_ioctl, fd, request, &id) < 0 ? -1 : id;
}

}  // namespace

BOBBIN_EXPORT int isatty(int fd) noexcept {
  arch::TerminalSettings settings{};
  return posix::forward(__NR_ioctl, fd, arch::kGetTerminal, &settings) == 0 ? 1 : 0;
}

BOBBIN_EXPORT int tcgetattr(int fd, termios* settings) noexcept {
  arch::TerminalSettings known{};
  if (posix::forward(__NR_ioctl, fd, arch::kGetTerminal, &known) < 0) return -1;
  const speed_t speed = known.control & CBAUD;
  *settings = {known.input,      known.output, known.control, known.local,
               known.discipline, {},           speed,         speed};
  __builtin_memcpy(settings->c_cc, known.characters, sizeof known.characters);
  return 0;
}

BOBBIN_EXPORT int tcsetattr(int fd, int when, const termios* settings) noexcept {
  if (when < TCSANOW || when > TCSAFLUSH) return kernel::fail(EINVAL);
  arch::TerminalSettings wanted{};
  wanted.input = settings->c_iflag & ~kInputSpeedFollows;
  wanted.output = settings->c_oflag;
  wanted.control = settings->c_cflag;
  wanted.local = settings->c_lflag;
  wanted.discipline = settings->c_line;
  __builtin_memcpy(wanted.characters, settings->c_cc, sizeof wanted.characters);
  return posix::forward(__NR_ioctl, fd, arch::kSetTerminal + static_cast<unsigned>(when), &wanted);
}

BOBBIN_EXPORT speed_t cfgetospeed(const termios* settings) noexcept {
  return settings->c_cflag & CBAUD;
}

BOBBIN_EXPORT speed_t cfgetispeed(const termios* settings) noexcept {
  return (settings->c_iflag & kInputSpeedFollows) != 0 ? B0 : settings->c_cflag & CBAUD;
}

BOBBIN_EXPORT int cfsetospeed(termios* settings, speed_t speed) noexcept {
  if (set_speed(*settings, speed) < 0) return -1;
  settings->c_ospeed = speed;
  return 0;
}

BOBBIN_EXPORT int cfsetispeed(termios* settings, speed_t speed) noexcept {
  if (speed != B0 && set_speed(*settings, speed) < 0) return -1;
  settings->c_iflag &= ~kInputSpeedFollows;
  if (speed == B0) settings->c_iflag |= kInputSpeedFollows;
  settings->c_ispeed = speed;
  return 0;
}

BOBBIN_EXPORT int cfsetspeed(termios* settings, speed_t speed) noexcept {
  return cfsetispeed(settings, speed) < 0 ? -1 : cfsetospeed(settings, speed);
}

BOBBIN_EXPORT void cfmakeraw(termios* settings) noexcept {
  settings->c_iflag &= ~tcflag_t{IGNBRK | BRKINT | PARMRK | ISTRIP | INLCR | IGNCR | ICRNL | IXON};
  settings->c_oflag &= ~tcflag_t{OPOST};
  settings->c_lflag &= ~tcflag_t{ECHO | ECHONL | ICANON | ISIG | IEXTEN};
  settings->c_cflag = (settings->c_cflag & ~tcflag_t{CSIZE | PARENB}) | CS8;
  settings->c_cc[VMIN] = 1;
  settings->c_cc[VTIME] = 0;
}

// With an argument other than 0, the "send a break" request only waits for the output to drain.
BOBBIN_EXPORT int tcdrain(int fd) { return posix::forward_blocking(__NR_ioctl, fd, TCSBRK, 1); }

BOBBIN_EXPORT int tcsendbreak(int fd, int milliseconds) noexcept {
  const int tenths = milliseconds > 0 ? (milliseconds - 1) / 100 + 1 : 0;
  return posix::forward(__NR_ioctl, fd, TCSBRKP, tenths);
}

BOBBIN_EXPORT int tcflush(int fd, int queues) noexcept {
  return posix::forward(__NR_ioctl, fd, TCFLSH, queues);
}

BOBBIN_EXPORT int tcflow(int fd, int action) noexcept {
  return posix::forward(__NR_ioctl, fd, TCXONC, action);
}

BOBBIN_EXPORT pid_t tcgetpgrp(int fd) noexcept { return ask_for_id(fd, TIOCGPGRP); }

BOBBIN_EXPORT pid_t tcgetsid(int fd) noexcept { return ask_for_id(fd, TIOCGSID); }

BOBBIN_EXPORT int tcsetpgrp(int fd, pid_t group) noexcept {
  return posix::forward(__NR_ioctl, fd, TIOCSPGRP, &group);
}
