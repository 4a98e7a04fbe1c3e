// What the string functions must know of a target: how many bytes it handles in one step.
//
// A "lanes" type describes one such width:
//
//   kSize          bytes in a block
//   kBitsPerByte   bits that each byte of a block gets in a mask
//   equal(p, c)    a mask of the bytes at `p` that are `c`
//   equal_wide     the same for wide characters: it names at least the first byte of each
//   differ(p, q)   a mask of the bytes at `p` that are not those at `q`
//   fill(p, c)     sets the bytes at `p` to `c`
//
// The byte with the lowest address is always at the low end of a mask. Each target names the lanes
// that all its processors have `Lanes`, and `run_widest<Loop>(args...)` calls
// `Loop::run<L>(args...)` with the widest lanes that this processor has. Those are never more than
// four times as wide as `Lanes`.
//
// `copy_by_lines<L>(to, from, size)` does a copy, and says so, if the processor has a faster way
// for it than a loop over `L`.
#pragma once

#if defined(__x86_64__)
#include "arch/x86_64/vectors.h"
#else

#if defined(__aarch64__)
#include "arch/aarch64/vectors.h"
#else
#include "arch/word_lanes.h"
namespace bobbin::arch {
using Lanes = WordLanes;
}
#endif

namespace bobbin::arch {
template <class L>
bool copy_by_lines(char* /*to*/, const char* /*from*/, std::size_t /*size*/) {
  return false;
}

template <class Loop, class... Args>
auto run_widest(Args... args) {
  return Loop::template run<Lanes>(args...);
}
}  // namespace bobbin::arch

#endif
