// A thread's own record. It extends the TLS area, so the thread pointer leads straight to it.
#pragma once

#include <atomic>
#include <cstdint>

#include "rt/kernel/futex.h"
#include "rt/kernel/lock.h"
#include "rt/kernel/signal.h"
#include "rt/thread/destructor_list.h"
#include "rt/thread/key_table.h"
#include "rt/tls/area.h"

namespace bobbin::thread {

struct CleanupBuffer;
struct Guard;
struct Thread;

// Decides who gives a thread's memory back. Each change is one atomic step.
enum class State : std::uint32_t {
  kJoinable,  // running; whoever joins it will
  kJoining,   // running, and somebody has begun to join it
  kDetached,  // running; it will itself, as it ends
  kFinished,  // has run its last destructor, and waits to be joined or detached
  kRecycled,  // its handle means nothing any more
};

// What begins afresh each time a mapping is given to a new thread.
struct Life {
  void* (*start)(void*) = nullptr;
  void* argument = nullptr;
  void* result = nullptr;
  tls::Stack stack = {};  // the one it runs on, which may not be its own
  std::atomic<State> state = State::kJoinable;
  std::size_t stale_stack = 0;  // once it has ended: the bytes, from `low`, still to be discarded

  // Cancellation. Other threads write the first of these and read the second.
  std::atomic<std::uint32_t> cancel_requested = 0;
  std::atomic<std::uint32_t> cancel_enabled = 1;
  bool cancel_asynchronous = false;
  bool in_window = false;
  bool returns_int = false;  // `start` is a C11 thread function
  CleanupBuffer* cleanup = nullptr;
  Guard* guard = nullptr;

  // The thread that this one is joining. The loader reads it to avoid deadlock.
  std::atomic<const Thread*> joining = nullptr;

  // Held by whoever aims a system call at the thread's id, so that the id is not reused meanwhile.
  kernel::Lock id_lock = {};
  bool id_valid = true;

  // A thread with special attributes waits at this gate until its creator has applied them.
  kernel::FutexWord gate = 0;
  kernel::SignalSet initial_mask = {};

  void* watcher_record = nullptr;
};

struct Thread : tls::Area {
  static Thread& current() { return static_cast<Thread&>(tls::Area::current()); }

  // A pthread_t is the anchor: the thread pointer without its bias.
  static Thread& from(unsigned long handle) {
    return static_cast<Thread&>(at(reinterpret_cast<std::byte*>(handle) + tls::kAbi.tp_bias));
  }
  unsigned long handle() { return reinterpret_cast<unsigned long>(anchor()); }

  // These two keep their storage from one life to the next.
  KeyValues keys;
  DestructorList destructors;

  // The kernel's id for the thread. The kernel clears it, and wakes its waiters, once the thread
  // has left its stack for good. Only then may the mapping be reused.
  kernel::FutexWord id = 0;

  Links<Thread> cached;
  Life life;

  // The unwinder's record of a pthread_exit in progress. It must outlast the frames it unwinds.
  alignas(16) std::byte exception[128];
};

static_assert(sizeof(Thread) <= tls::kAreaRoom);

inline std::uint32_t current_id() { return Thread::current().id.load(std::memory_order_relaxed); }

// Grows by one in the child of each fork, so that work begun by a vanished thread can be told
// apart.
inline constinit std::uint32_t fork_generation = 0;

}  // namespace bobbin::thread
