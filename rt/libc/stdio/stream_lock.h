// The recursive lock of a stream.
//
// It has two kinds of holder. flockfile takes it for the program, which must let go itself. A
// stdio function takes it for one *operation*, and since the runtime's frames have no destructors
// that unwinding would run, those holds are counted: a thread that is cancelled inside an
// operation gives them up before it unwinds.
#pragma once

#include <atomic>

#include "rt/kernel/lock.h"

namespace bobbin::stdio {

class StreamLock {
 public:
  void lock() {
    if (!is_mine()) lock_.lock();
    enter();
  }

  bool try_lock() {
    if (!is_mine() && !lock_.try_lock()) return false;
    enter();
    return true;
  }

  void unlock() {
    if (--depth_ != 0) return;
    owner_.store(nullptr, std::memory_order_relaxed);
    lock_.unlock();
  }

  [[gnu::noinline]] void begin_operation() {
    lock();
    ++operations_;
  }

  [[gnu::noinline]] void end_operation() {
    --operations_;
    unlock();
  }

  // Ends all operations of the calling thread, and returns how many there were.
  int abandon_operations() {
    const int count = is_mine() ? operations_ : 0;
    for (int i = 0; i < count; ++i) end_operation();
    return count;
  }

  // In the child of a fork, only the caller is left to hold anything.
  void forget_other_threads() {
    if (is_mine()) return;
    owner_.store(nullptr, std::memory_order_relaxed);
    depth_ = operations_ = 0;
    lock_.reset();
  }

 private:
  // Relaxed is enough: only this thread ever stores its own pointer.
  [[nodiscard]] bool is_mine() const {
    return owner_.load(std::memory_order_relaxed) == arch::thread_pointer();
  }

  void enter() {
    owner_.store(arch::thread_pointer(), std::memory_order_relaxed);
    ++depth_;
  }

  std::atomic<const void*> owner_ = nullptr;
  kernel::Lock lock_;
  int depth_ = 0;
  int operations_ = 0;
};

}  // namespace bobbin::stdio
