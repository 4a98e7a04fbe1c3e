// A thread's pending thread_local destructors.
//
// The compiler registers a variable's destructor right after its constructor has finished, so
// running the list backwards destroys in reverse order of construction. Only the owning thread
// touches its list: there is no lock.
#pragma once

#include <cstddef>

#include "rt/kernel/vector.h"

namespace bobbin::loader {
struct Library;
}

namespace bobbin::thread {

struct Destructor {
  void (*function)(void*);
  void* object;
  loader::Library* library;  // kept loaded until the call is over; null if it can never be unloaded
};

class DestructorList {
 public:
  [[nodiscard]] bool add(const Destructor& destructor) { return pending_.push(destructor); }
  bool empty() const { return pending_.empty(); }

  // Calls `run` with each entry, newest first. An entry is removed before it runs, since it may add
  // more, or call exit and so come here again.
  void drain(auto run) {
    while (!pending_.empty()) run(pending_.pop());
  }

  std::size_t bytes_held() const { return pending_.capacity() * sizeof(Destructor); }
  void release() { pending_.release(); }

 private:
  kernel::Vector<Destructor> pending_;
};

}  // namespace bobbin::thread
