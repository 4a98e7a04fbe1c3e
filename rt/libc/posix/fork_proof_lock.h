// A lock that the child of a fork finds free, even if a thread that has vanished held it.
//
// fork cannot take it first, as it does the core's locks, because its holder may be waiting inside
// the program's malloc. So it suits only data that is valid after each single store.
#pragma once

#include <atomic>
#include <cstdint>

#include "rt/kernel/locks.h"
#include "rt/thread/thread.h"

namespace bobbin::posix {

class ForkProofLock {
 public:
  void lock() {
    if (generation_ != thread::fork_generation) renew();
    lock_.lock();
  }
  void unlock() { lock_.unlock(); }

 private:
  void renew() {
    const kernel::Locked locked(kernel::locks.fork_handlers);  // The child may have threads by now.
    if (generation_ == thread::fork_generation) return;
    lock_.reset();
    generation_ = thread::fork_generation;
  }

  kernel::Lock lock_;
  std::atomic<std::uint32_t> generation_ = 0;
};

}  // namespace bobbin::posix
