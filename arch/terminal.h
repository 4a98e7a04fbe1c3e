// A terminal's settings as the kernel has them. The C library's termios is larger, and the
// kernel's header for this one cannot be included beside it.
#pragma once

#include <sys/ioctl.h>

namespace bobbin::arch {

struct TerminalSettings {
  unsigned input;
  unsigned output;
  unsigned control;
  unsigned local;
#ifdef __powerpc64__
  unsigned char characters[19];
  unsigned char discipline;
  unsigned speeds[2];
#else
  unsigned char discipline;
  unsigned char characters[19];
#endif
};

// The two requests after kSetTerminal first drain the output, and also flush the input.
#ifdef __powerpc64__
inline constexpr unsigned long kGetTerminal = _IOR('t', 19, TerminalSettings);
inline constexpr unsigned long kSetTerminal = _IOW('t', 20, TerminalSettings);
#else
inline constexpr unsigned long kGetTerminal = TCGETS;
inline constexpr unsigned long kSetTerminal = TCSETS;
#endif

}  // namespace bobbin::arch
