// A rwlock is one word: a count of readers or a writer's bit, and a flag for each kind of sleeper.
// Both kinds sleep on that word, under different futex bits, so that either can be woken alone.
//
// Whoever frees the lock clears the flags, and wakes every reader but only one writer. That writer
// cannot know who else still sleeps, so it sets the flags again.
#pragma once

#include <pthread.h>

#include "rt/sync/attributes.h"

namespace bobbin::sync {

// Functions return 0 or an error number.
class RwLock {
 public:
  explicit RwLock(pthread_rwlock_t* lock) : fields_(lock->__data) {}

  int try_read();
  int try_write();
  int read(const Deadline* deadline = nullptr);
  int write(const Deadline* deadline = nullptr);
  void unlock();

 private:
  // Only `__flags` is set by a static initialiser. Its place and width vary with the target.
  using Fields = decltype(pthread_rwlock_t::__data);

  FutexWord& state() { return as<FutexWord>(&fields_.__readers); }
  FutexWord& writer_id() { return as<FutexWord>(&fields_.__writers); }
  Sharing sharing() const { return shared_if(fields_.__shared != 0); }

  // By default a reader may pass waiting writers, which lets it lock recursively.
  bool prefers_writers() const {
    return fields_.__flags == PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP;
  }

  bool bars_readers(std::uint32_t seen) const;
  bool take_for_writing(std::uint32_t flags);
  int sleep(std::uint32_t seen, std::uint32_t flags, std::uint32_t kind, const Deadline* deadline);
  bool wake(std::uint32_t kind, int count, Sharing sharing);

  Fields& fields_;
};

}  // namespace bobbin::sync
