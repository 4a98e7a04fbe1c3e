#include "rt/sync/mutex.h"

#include <new>

#include "rt/base/export.h"
#include "rt/thread/thread.h"

namespace bobbin::sync {

bool Mutex::is_mine() const { return owner_.load(kRelaxed) == thread::current_id(); }
void Mutex::become_owner() { owner_.store(thread::current_id(), kRelaxed); }

int Mutex::lock_again() {
  if (extra_locks_ == UINT32_MAX) return EAGAIN;
  ++extra_locks_;
  return 0;
}

int Mutex::lock_any_kind(const Deadline* deadline) {
  if (has_owner() && is_mine()) return type() == PTHREAD_MUTEX_RECURSIVE ? lock_again() : EDEADLK;
  if (const int error = latch_.lock(sharing(), deadline)) return error;
  become_owner();
  return 0;
}

int Mutex::try_lock() {
  if (type() == PTHREAD_MUTEX_RECURSIVE && is_mine()) return lock_again();
  if (!latch_.try_lock(sharing())) return EBUSY;
  if (has_owner()) become_owner();
  return 0;
}

int Mutex::unlock_any_kind() {
  if (!may_unlock()) return EPERM;
  if (extra_locks_ != 0) {
    --extra_locks_;
  } else {
    owner_.store(0, kRelaxed);
    latch_.unlock(sharing());
  }
  return 0;
}

BOBBIN_EXPORT int pthread_mutex_init(pthread_mutex_t* mutex,
                                     const pthread_mutexattr_t* attributes) noexcept {
  new (mutex) Mutex(Attributes::of(attributes));
  return 0;
}

BOBBIN_EXPORT int pthread_mutex_destroy(pthread_mutex_t* mutex) noexcept {
  return as<Mutex>(mutex).destroy();
}

BOBBIN_EXPORT int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  return as<Mutex>(mutex).lock();
}

BOBBIN_EXPORT int pthread_mutex_trylock(pthread_mutex_t* mutex) noexcept {
  return as<Mutex>(mutex).try_lock();
}

BOBBIN_EXPORT int pthread_mutex_unlock(pthread_mutex_t* mutex) noexcept {
  return as<Mutex>(mutex).unlock();
}

BOBBIN_ALIAS(__pthread_mutex_init, pthread_mutex_init);
BOBBIN_ALIAS(__pthread_mutex_destroy, pthread_mutex_destroy);
BOBBIN_ALIAS(__pthread_mutex_lock, pthread_mutex_lock);
BOBBIN_ALIAS(__pthread_mutex_trylock, pthread_mutex_trylock);
BOBBIN_ALIAS(__pthread_mutex_unlock, pthread_mutex_unlock);

}  // namespace bobbin::sync
