// A mutex is a latch and, for the kinds that care, a record of who holds it and how many times.
#pragma once

#include <pthread.h>

#include <cstddef>

#include "rt/sync/attributes.h"
#include "rt/sync/latch.h"

namespace bobbin::sync {

// Functions return 0 or an error number.
class Mutex {
 public:
  explicit Mutex(Attributes attributes)
      : kind_(attributes.kind | (attributes.shared ? kShared : 0)) {
    // The static initialisers, which std::recursive_mutex uses, write the type here.
    static_assert(offsetof(Mutex, kind_) == offsetof(pthread_mutex_t, __data.__kind));
  }

  int lock(const Deadline* deadline = nullptr) {
    if (kind_ != PTHREAD_MUTEX_NORMAL) [[unlikely]] {
      return lock_any_kind(deadline);
    }
    return latch_.lock(Sharing::kPrivate, deadline);
  }

  int unlock() {
    if (kind_ != PTHREAD_MUTEX_NORMAL) [[unlikely]] {
      return unlock_any_kind();
    }
    latch_.unlock(Sharing::kPrivate);
    return 0;
  }

  int try_lock();
  int destroy() const { return latch_.held() ? EBUSY : 0; }
  bool may_unlock() const { return !has_owner() || is_mine(); }

 private:
  static constexpr int kShared = 128;

  int type() const { return kind_ & ~kShared; }
  Sharing sharing() const { return shared_if((kind_ & kShared) != 0); }
  bool has_owner() const {
    return type() == PTHREAD_MUTEX_RECURSIVE || type() == PTHREAD_MUTEX_ERRORCHECK;
  }

  bool is_mine() const;
  void become_owner();
  int lock_again();
  int lock_any_kind(const Deadline* deadline);
  int unlock_any_kind();

  Latch latch_;
  std::uint32_t extra_locks_ = 0;

  // Read without the latch. A thread finds its own id here only if it wrote it.
  std::atomic<std::uint32_t> owner_ = 0;

  alignas(void*) int kind_;
};

}  // namespace bobbin::sync
