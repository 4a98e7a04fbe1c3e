// Acting on another thread through its kernel id.
#pragma once

#include "rt/thread/thread.h"

namespace bobbin::thread {

// Calls `action(id)` and returns its result, or returns `if_ended`. A pthread_t outlives its thread
// until the join, while the kernel may give the id to a new one at once; so the thread is kept from
// ending meanwhile. Signals are blocked because pthread_kill may be called from a handler.
int with_id(Thread& thread, int if_ended, auto action) {
  if (&thread == &Thread::current()) return action(current_id());
  const kernel::SignalsBlocked blocked;
  const kernel::Locked locked(thread.life.id_lock);
  return thread.life.id_valid ? action(thread.id.load(std::memory_order_relaxed)) : if_ended;
}

// The stack that a thread runs on.
tls::Stack stack_of(const Thread& thread);

// Returns 0 or an error number. A thread that has ended ignores signals.
inline int send_signal(Thread& thread, int signal) {
  return with_id(thread, 0, [&](std::uint32_t id) {
    return kernel::call(__NR_tgkill, kernel::call(__NR_getpid).value(), id, signal).error();
  });
}

}  // namespace bobbin::thread
