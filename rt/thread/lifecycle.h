// A thread's life: create, run, finish, and then join or detach.
#pragma once

#include <atomic>

#include "rt/kernel/time.h"
#include "rt/thread/attributes.h"
#include "rt/thread/thread.h"

namespace bobbin::thread {

// The process ends when this reaches zero.
inline constinit std::atomic<unsigned> living = 1;

// Sets the thread pointer to an area whose blocks are still to be prepared. Fails if it is null.
bool adopt_main_thread(tls::Area* area);

// Learns the caller's id, and has the kernel clear it at the end, as clone does for other threads.
void claim_id(Thread& self);

// In the child of a fork, which has only the calling thread.
void become_only_thread();

struct Task {
  void* (*start)(void*);
  void* argument;
  bool returns_int = false;
};

// These three return 0 or an error number. `handle` is set before the thread starts.
int create(unsigned long& handle, const Attributes& attributes, Task task);
int join(Thread& thread, void** result, const kernel::Deadline* deadline = nullptr);
int detach(Thread& thread);

// Unwinds the calling thread's stack, then finishes it.
[[noreturn]] void unwind_and_finish(void* result);

// Destroys the calling thread's variables and ends it.
[[noreturn]] void finish();

}  // namespace bobbin::thread
