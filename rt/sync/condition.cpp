#include "rt/sync/condition.h"

#include <new>

#include "rt/base/export.h"
#include "rt/thread/cancel.h"
#include "rt/thread/thread.h"

namespace bobbin::sync {
namespace {

// Returns 0 once the word has changed, or else ETIMEDOUT or ECANCELED.
int wait_for_change(const FutexWord& word, std::uint32_t value, const Deadline* deadline,
                    Sharing sharing) {
  do {
    const int error =
        thread::interruptible(kernel::futex_wait_call(&word, value, deadline, sharing)).error();
    if (error == ECANCELED || gave_up(error)) return error;
  } while (word.load(kRelaxed) == value);
  return 0;
}

}  // namespace

// In the child of a fork, the waiters are gone and their stacks may have been used again.
Condition::Queue& Condition::queue() {
  if (fork_generation_ != thread::fork_generation) {
    fork_generation_ = thread::fork_generation;
    queue_ = {};
    queued_.store(0, kRelaxed);
  }
  return queue_;
}

void Condition::unlink(Waiter& waiter) {
  queue_.remove(waiter);
  queued_.store(queued_.load(kRelaxed) - 1, kRelaxed);
}

int Condition::wait(Mutex& mutex, const Deadline* deadline) {
  if (!mutex.may_unlock()) return EPERM;
  thread::exit_if_canceled();
  const int error =
      attributes_.shared ? wait_shared(mutex, deadline) : wait_queued(mutex, deadline);
  mutex.lock();  // cleanup handlers, too, expect to hold it
  if (error != ECANCELED) return error;
  thread::exit_if_canceled();
  return 0;
}

int Condition::wait_queued(Mutex& mutex, const Deadline* deadline) {
  Waiter waiter;
  {
    const kernel::Locked locked(lock_);
    queue().push_back(waiter);
    queued_.store(queued_.load(kRelaxed) + 1, kRelaxed);
  }
  mutex.unlock();

  const int error = wait_for_change(waiter.state, Waiter::kWaiting, deadline, Sharing::kPrivate);
  if (error != 0 && waiter.decide(Waiter::kGivingUp)) {
    const kernel::Locked locked(lock_);
    unlink(waiter);
    return error;
  }

  // A signal that has chosen this thread must not be lost, so it wins over a timeout. A
  // cancellation stays pending for the next cancellation point.
  while (waiter.state.load(kAcquire) != Waiter::kReleased) {
    kernel::futex_wait(&waiter.state, Waiter::kChosen);
  }
  return 0;
}

void Condition::wake_queued(int count) {
  Queue chosen;
  {
    const kernel::Locked locked(lock_);
    for (Waiter& waiter : queue()) {
      if (!waiter.decide(Waiter::kChosen)) continue;
      unlink(waiter);
      chosen.push_back(waiter);
      if (--count == 0) break;
    }
  }
  for (Waiter& waiter : chosen) {
    waiter.state.store(Waiter::kReleased, kRelease);
    kernel::futex_wake(&waiter.state, 1);
  }
}

int Condition::wait_shared(Mutex& mutex, const Deadline* deadline) {
  visitors_.enter();
  const std::uint32_t signals = signals_.load();
  mutex.unlock();
  const int error = wait_for_change(signals_, signals, deadline, Sharing::kShared);
  visitors_.leave(Sharing::kShared);
  return error;
}

void Condition::wake_shared(int count) {
  if (!visitors_.any()) return;
  signals_.fetch_add(1);
  kernel::futex_wake(&signals_, count, Sharing::kShared);
}

int Condition::destroy() {
  if (attributes_.shared) {
    visitors_.wait_until_gone(Sharing::kShared);
    return 0;
  }
  // A waiter that is giving up has yet to unlink itself. It is rare enough to be polled for.
  for (;;) {
    {
      const kernel::Locked locked(lock_);
      const Waiter* first = queue().first();
      if (!first) return 0;
      if (first->state.load(kRelaxed) == Waiter::kWaiting) return EBUSY;
    }
    kernel::call(__NR_sched_yield);
  }
}

BOBBIN_EXPORT int pthread_cond_init(pthread_cond_t* condition,
                                    const pthread_condattr_t* attributes) noexcept {
  new (condition) Condition(Attributes::of(attributes));
  return 0;
}

BOBBIN_EXPORT int pthread_cond_destroy(pthread_cond_t* condition) noexcept {
  return as<Condition>(condition).destroy();
}

BOBBIN_EXPORT int pthread_cond_wait(pthread_cond_t* condition, pthread_mutex_t* mutex) {
  return as<Condition>(condition).wait(as<Mutex>(mutex));
}

BOBBIN_EXPORT int pthread_cond_signal(pthread_cond_t* condition) noexcept {
  as<Condition>(condition).wake(1);
  return 0;
}

BOBBIN_EXPORT int pthread_cond_broadcast(pthread_cond_t* condition) noexcept {
  as<Condition>(condition).wake(kernel::kEveryone);
  return 0;
}

}  // namespace bobbin::sync
