// Running constructors, and waiting for those that other threads run.
//
// glibc runs them under its loader lock, so a constructor that waits for a thread which needs that
// lock never returns. Here the lock is let go, and each library records the thread that works on
// it. Another thread that wants the library waits for it alone.
//
// All of these are called with the lock held, and may let it go meanwhile.
#pragma once

#include "loader/library.h"

namespace bobbin::loader {

// Returns once the library is constructed, by this thread or another; or at once, if its
// constructor is waiting for this thread.
void construct(Library& library);

// Runs the finalisers. Meanwhile the library is in the state `during`, and afterwards in `after`.
void finalize(Library& library, State during, State after);

// False if the library's worker is this thread, or is waiting for it.
bool can_wait_for(const Library& library);

// Sleeps until some library's state may have changed. `library` may be gone on return.
void wait_for(const Library& library);

// In the child of a fork.
void forget_other_workers();

}  // namespace bobbin::loader
