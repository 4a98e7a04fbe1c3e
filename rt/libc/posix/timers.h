// A timer_t is the kernel's number for the timer, in a pointer's clothes.
#pragma once

#include <cstdint>
#include <ctime>

#include "rt/libc/posix/times.h"

namespace bobbin::posix {

inline int timer_number(timer_t timer) {
  return static_cast<int>(reinterpret_cast<std::intptr_t>(timer));
}

// The argument of the kernel's setitimer.
struct IntervalTimer {
  WordTime interval;
  WordTime value;
};

}  // namespace bobbin::posix
