// Unloading is garbage collection. A library stays while it is open, pinned or resident, or while
// one that stays needs it or is bound to it. So cycles go too.
#pragma once

namespace bobbin::loader {

// Finalises and unmaps every library that has no reason to stay. Called with the lock held, which
// it lets go while a finaliser runs.
void collect();

// Only unmaps, so it runs none of the program's code.
void unmap_finalized();

// While dl_iterate_phdr walks the chain without the lock, nothing is unmapped.
inline constinit unsigned walks_in_progress = 0;

// An exit handler: finalises all libraries and unmaps none, since other threads are still running.
void finalize_at_exit(void* argument, int status);

}  // namespace bobbin::loader
