// Where something happened: the return addresses on the stack, and the thread.
#pragma once

#include <cstdint>
#include <span>

#include "rt/check/shadow.h"

namespace bobbin::check {

// Never freed, and shared by all events with the same stack.
struct Trace {
  static constexpr std::size_t kMaxFrames = 16;

  std::span<const Word> frames() const { return {addresses, count}; }

  const Trace* next;  // in its bucket
  Word caller;        // this and `depth` are its key
  Word depth;         // of the stack; 0 if `slots` are not known
  std::uint64_t
      epoch;  // how many libraries had been unloaded: an address may have had other owners
  std::size_t count;
  Word addresses[kMaxFrames];
  std::uint16_t slots[kMaxFrames];  // where each address lies, in words up the stack
};

struct [[gnu::packed]] Event {
  const Trace* trace = nullptr;  // null if it is not known
  std::uint32_t thread = 0;      // 0 if it has not happened
};

// On some targets taking a trace calls personality routines, although no frame is left.
inline constinit thread_local bool is_tracing = false;

// `caller` is the return address of the function that the program called.
Event happening(const void* caller);

}  // namespace bobbin::check
