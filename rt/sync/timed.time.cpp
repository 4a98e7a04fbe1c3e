// Every wait that takes a deadline.
#include <pthread.h>
#include <semaphore.h>
#include <threads.h>

#include "rt/base/export.h"
#include "rt/sync/condition.h"
#include "rt/sync/results.h"
#include "rt/sync/rwlock.h"
#include "rt/sync/semaphore.h"

using namespace bobbin::sync;

namespace {

Deadline deadline_at(clockid_t clock, const timespec* time) {
  return {clock, {time->tv_sec, time->tv_nsec}};
}

bool valid(const Deadline& deadline) { return deadline.valid_clock() && deadline.time.valid(); }

// POSIX lets a bad time pass if the mutex is free, and glibc does.
int lock_until(Mutex& mutex, const Deadline& deadline) {
  return deadline.valid_clock() ? mutex.lock(&deadline) : EINVAL;
}

int wait_until(Condition& condition, Mutex& mutex, const Deadline& deadline) {
  return valid(deadline) ? condition.wait(mutex, &deadline) : EINVAL;
}

int read_until(pthread_rwlock_t* lock, const Deadline& deadline) {
  return valid(deadline) ? RwLock(lock).read(&deadline) : EINVAL;
}

int write_until(pthread_rwlock_t* lock, const Deadline& deadline) {
  return valid(deadline) ? RwLock(lock).write(&deadline) : EINVAL;
}

int take_until(sem_t* semaphore, const Deadline& deadline) {
  return through_errno(valid(deadline) ? as<Semaphore>(semaphore).wait(&deadline) : EINVAL);
}

}  // namespace

BOBBIN_EXPORT int pthread_mutex_timedlock(pthread_mutex_t* mutex, const timespec* time) noexcept {
  return lock_until(as<Mutex>(mutex), deadline_at(CLOCK_REALTIME, time));
}

BOBBIN_EXPORT int pthread_mutex_clocklock(pthread_mutex_t* mutex, clockid_t clock,
                                          const timespec* time) noexcept {
  return lock_until(as<Mutex>(mutex), deadline_at(clock, time));
}

BOBBIN_EXPORT int mtx_timedlock(mtx_t* mutex, const timespec* time) {
  return c11_result(lock_until(as<Mutex>(mutex), deadline_at(CLOCK_REALTIME, time)));
}

BOBBIN_EXPORT int pthread_cond_timedwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                         const timespec* time) {
  auto& ours = as<Condition>(condition);
  return wait_until(ours, as<Mutex>(mutex), deadline_at(ours.clock(), time));
}

BOBBIN_EXPORT int pthread_cond_clockwait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                                         clockid_t clock, const timespec* time) {
  return wait_until(as<Condition>(condition), as<Mutex>(mutex), deadline_at(clock, time));
}

BOBBIN_EXPORT int cnd_timedwait(cnd_t* condition, mtx_t* mutex, const timespec* time) {
  const Deadline deadline = deadline_at(CLOCK_REALTIME, time);
  return c11_result(wait_until(as<Condition>(condition), as<Mutex>(mutex), deadline));
}

BOBBIN_EXPORT int pthread_rwlock_timedrdlock(pthread_rwlock_t* lock,
                                             const timespec* time) noexcept {
  return read_until(lock, deadline_at(CLOCK_REALTIME, time));
}

BOBBIN_EXPORT int pthread_rwlock_clockrdlock(pthread_rwlock_t* lock, clockid_t clock,
                                             const timespec* time) noexcept {
  return read_until(lock, deadline_at(clock, time));
}

BOBBIN_EXPORT int pthread_rwlock_timedwrlock(pthread_rwlock_t* lock,
                                             const timespec* time) noexcept {
  return write_until(lock, deadline_at(CLOCK_REALTIME, time));
}

BOBBIN_EXPORT int pthread_rwlock_clockwrlock(pthread_rwlock_t* lock, clockid_t clock,
                                             const timespec* time) noexcept {
  return write_until(lock, deadline_at(clock, time));
}

BOBBIN_EXPORT int sem_timedwait(sem_t* semaphore, const timespec* time) {
  return take_until(semaphore, deadline_at(CLOCK_REALTIME, time));
}

BOBBIN_EXPORT int sem_clockwait(sem_t* semaphore, clockid_t clock, const timespec* time) {
  return take_until(semaphore, deadline_at(clock, time));
}
