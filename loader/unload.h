// Unloading is garbage collection. A library stays while it is open, pinned or resident, or while
// one that stays needs it or is bound to it. So cycles go too.
#pragma once

#include "loader/session.h"

namespace bobbin::loader {

// Finalises and unmaps every library that has no reason to stay. Called with the lock held, which
// it lets go while a finaliser runs.
void collect();

// While dl_iterate_phdr walks the chain without the lock, nothing is unmapped. The end of the last
// walk makes up for that, and runs none of the program's code.
void begin_walk();
void end_walk(const Session& session);
void forget_walks();

// An exit handler: finalises all libraries and unmaps none, since other threads are still running.
void finalize_at_exit(void* argument, int status);

}  // namespace bobbin::loader
