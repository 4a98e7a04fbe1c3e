// Shadow memory: one byte that tells the state of every eight bytes of the program's.
//
// The checking runtime is the ordinary one plus this folder. The program is compiled with GCC's
// -fsanitize=kernel-address, which needs no library: it calls us before each load and store through
// a pointer (access.cpp), and we look at the shadow. The other files write the shadow when
// something dies, and keep dead memory from being reused for a while.
//
// Compiled code writes the shadow of its own stack frames, at `address / 8 + BOBBIN_SHADOW_OFFSET`.
// Under QEMU the whole of that would take minutes to map, so it is mapped piece by piece.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rt/base/align.h"

namespace bobbin::check {

using Word = std::uintptr_t;

inline constexpr std::size_t kGranule = 8;

// The values 1 to 7 mean that only so many bytes are usable. The last four are the compiler's.
enum class State : std::uint8_t {
  kUsable = 0,
  kBlockHeader = 0xe0,  // the start of a heap block's first fence
  kFence,
  kFreed,
  kDestroyed,
  kThreadEnded,
  kUnloaded,
  kFrameStart = 0xf1,
  kBetweenLocals = 0xf2,
  kFrameEnd = 0xf3,
  kOutOfScope = 0xf8,
};

inline constexpr int kPieceBits = 24;
inline constexpr std::size_t kPieces = std::size_t{1} << ((kWideAddresses ? 48 : 32) - kPieceBits);

// Whether each piece of the address space has a shadow. Set once, and read without a lock.
extern constinit std::uint8_t has_shadow[kPieces];

inline bool is_covered(Word address) {
  return __atomic_load_n(&has_shadow[(address >> kPieceBits) % kPieces], __ATOMIC_RELAXED) != 0;
}

inline State* shadow_of(Word address) {
  return reinterpret_cast<State*>((address / kGranule) % (kPieces << (kPieceBits - 3)) +
                                  BOBBIN_SHADOW_OFFSET);
}

inline State state_at(Word address) {
  return is_covered(address) ? *shadow_of(address) : State::kUsable;
}

// Maps the shadow of a range, unless it is there.
void cover(Word start, std::size_t size);

// These two apply to every granule that the range touches.
void mark(Word start, std::size_t size, State state);
void unmark(Word start, std::size_t size);

}  // namespace bobbin::check
