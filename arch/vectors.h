// What the string functions must know of a target: how many characters it handles in one step.
//
// A "lanes" type describes one such width, for a `Unit` of char or wchar_t:
//
//   kSize, kCount          the bytes and the units in a block
//   kBitsPerUnit           the bits that each unit gets in a `Mask`, of which any may name it
//   equal(p, c)            a mask of the units at `p` that are `c`
//   equal_or_null(p, c)    of those that are `c` or null
//   differ(p, q)           of those that are not the same at `q`
//   differ_or_null(p, q)   of those that differ or are null
//   fill(p, c)             sets the units at `p` to `c`
//
// The unit with the lowest address is always at the low end of a mask. Lanes may offer short cuts:
//
//   differ_first(p, q, n)  `differ` and
//   fill_first(p, c, n)    `fill` for the first `n` units, without touching the others
//   group_has<kOrNull>(p, c)  whether `equal` or `equal_or_null` finds any in four blocks
//   group_differs(p, q)    whether `differ` does
//   copy_lines(to, from, n)  does a copy, and says so, if there is a faster way than a loop
//   Set                    up to `Set::kSize` characters, which a block is compared with at once
//
// Each target names the lanes that all its processors have `Lanes<Unit>`.
// `run_widest<Job>(text, ...)` calls `Job::run<L>(text, ...)` with the widest lanes that this
// processor has for the units of `text`. Long loops report to `count_work`, for a target that must
// decide whether wider lanes are worth asking for.
//
// A function marked BOBBIN_WIDEST has the job's code for the best processors in its own body, which
// saves a jump. It must do nothing but pass its arguments to `enter_widest` and return the result.
#pragma once

#include <cstdint>

namespace bobbin::arch {

// Optional: where the loader should send the calls of one of the runtime's functions. That is the
// function itself, unless another entry suits this processor better.
[[gnu::weak, gnu::visibility("hidden")]] std::uintptr_t direct_entry(std::uintptr_t function);

}  // namespace bobbin::arch

#if defined(__x86_64__)
#include "arch/x86_64/vectors.h"
#else

#if defined(__aarch64__)
#include "arch/aarch64/vectors.h"
#else
#include "arch/word_lanes.h"
namespace bobbin::arch {
template <class Unit>
using Lanes = WordLanes<Unit>;
}
#endif

#define BOBBIN_WIDEST [[gnu::flatten]]

namespace bobbin::arch {

template <class L>
void count_work(std::size_t /*units*/) {}

template <class Job, class Unit>
auto run_widest(Unit* text, auto... rest) {
  return Job::template run<Lanes<std::remove_const_t<Unit>>>(text, rest...);
}

template <class Job>
auto enter_widest(auto... arguments) {
  return run_widest<Job>(arguments...);
}

}  // namespace bobbin::arch

#endif
