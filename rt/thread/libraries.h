// What threads need from whoever loads libraries. loader/ defines these for dynamic programs, and
// rt/static for programs that have no libraries.
#pragma once

#include <unwind.h>

#include <atomic>

#include "rt/base/rarely.h"

namespace bobbin::loader {

struct Library;

// Until dlopen has loaded a library, none can be unloaded.
inline constinit std::atomic<bool> any_opened = false;
Library* find_and_pin(const void* address);

// Keeps the library that contains `address` from being unloaded, and returns it; or returns null if
// it never can be. Takes no lock. The caller must know that the library is still mapped.
inline Library* pin_library_at(const void* address) {
  return rarely(any_opened.load(std::memory_order_relaxed)) ? find_and_pin(address) : nullptr;
}

// May unload the library, and so run its finalisers. Hold no lock.
void unpin(Library& library);

// The process's one unwinder. A second copy could not resume from the first one's landing pads.
struct Unwinder {
  decltype(&_Unwind_ForcedUnwind) forced_unwind;
  decltype(&_Unwind_GetCFA) frame_address;
  decltype(&_Unwind_Backtrace) backtrace;
};
Unwinder unwinder();

// In the child of a fork, with `locks.loader` held: gives up the work of the threads that are gone.
void forget_other_threads();

}  // namespace bobbin::loader
