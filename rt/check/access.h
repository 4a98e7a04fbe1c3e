// Is this load or store legal?
#pragma once

#include "rt/check/shadow.h"

namespace bobbin::check {

// Reports the first fault in a range, if there is one. `stack` is the lowest address of the
// caller's frame, or 0.
void check_range(Word start, std::size_t size, bool write, const void* caller, Word stack = 0);

// Sends each of the calling thread's accesses to `check_range` from now on.
void watch_every_access();

}  // namespace bobbin::check
