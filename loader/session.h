// Holds the loader's lock for a scope.
//
// An ifunc resolver runs with the lock held, and a signal handler may. Either can still ask
// questions, such as dlsym: its session is *nested*, and takes no lock. It may not change anything.
#pragma once

#include <atomic>

#include "rt/kernel/locks.h"
#include "rt/thread/thread.h"

namespace bobbin::loader {

class LoaderLock {
 public:
  void lock() {
    kernel::locks.loader.lock();
    holder_.store(&thread::Thread::current(), std::memory_order_relaxed);
  }

  void unlock() {
    holder_.store(nullptr, std::memory_order_relaxed);
    kernel::locks.loader.unlock();
  }

  bool held() const {
    return holder_.load(std::memory_order_relaxed) == &thread::Thread::current();
  }

 private:
  std::atomic<thread::Thread*> holder_ = nullptr;
};

inline constinit LoaderLock loader_lock;

class [[nodiscard]] Session {
 public:
  Session() : nested_(loader_lock.held()) {
    if (!nested_) loader_lock.lock();
  }
  ~Session() {
    if (!nested_) loader_lock.unlock();
  }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  bool nested() const { return nested_; }

 private:
  bool nested_;
};

}  // namespace bobbin::loader
