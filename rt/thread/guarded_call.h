// Calls the program's code, and cleans up if an exception or a cancellation unwinds through it.
//
// A landing pad is not enough. On some targets C code has no unwind tables, so a cancellation never
// reaches our frame. The thread therefore lists its guards, and unwind.cpp trips those it skips.
#pragma once

#include "rt/thread/thread.h"

extern "C" [[gnu::visibility("hidden")]] void bobbin_call_with_landing_pad(void (*function)(void*),
                                                                           void* argument,
                                                                           void (*undo)(void*),
                                                                           void* state);

namespace bobbin::thread {

struct Guard {
  void trip() const {
    Thread::current().life.guard = older;
    undo(state);
  }

  void (*undo)(void*);
  void* state;
  Guard* older;
  CleanupBuffer* cleanup;  // the newest one outside the call
};

// Calls `function(argument)`. Calls `undo(state)` only if that does not return.
inline void guarded_call(void (*function)(void*), void* argument, void (*undo)(void*),
                         void* state) {
  Life& life = Thread::current().life;
  Guard guard = {undo, state, life.guard, life.cleanup};
  std::atomic_signal_fence(std::memory_order_release);
  life.guard = &guard;
  bobbin_call_with_landing_pad(
      function, argument, [](void* self) { static_cast<Guard*>(self)->trip(); }, &guard);
  life.guard = guard.older;
}

}  // namespace bobbin::thread
