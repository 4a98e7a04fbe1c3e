// Thread mappings are used again, since making one costs system calls and page faults.
//
// The cache also solves a puzzle: a detached thread cannot unmap the stack that it stands on. It
// puts itself in the cache instead, and nobody touches it there until the kernel has cleared its
// id.
#pragma once

#include <cstddef>

#include "rt/thread/thread.h"

namespace bobbin::thread {

// A thread record with freshly initialised TLS and a stack of exactly this shape, or null.
Thread* acquire(std::size_t stack_size, std::size_t guard_size);

// Takes back a thread that has ended, is about to, or never started.
void recycle(Thread& thread);

// Called by a thread as it ends: frees what is too large to keep for the next one.
void shed_memory(Thread& self);

// Finishes that. For the thread itself or, once it is kFinished, for whoever is to recycle it.
void discard_stale_stack(Thread& thread);

// Empties the cache or, if that frees nothing, shrinks the reserve. Returns whether either helped.
bool reclaim_address_space(std::size_t wanted);

}  // namespace bobbin::thread
