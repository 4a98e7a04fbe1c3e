// A condition variable is a queue of waiters. Each waiter is a record on its own thread's stack and
// sleeps on a word of its own. So a signal wakes exactly the longest waiter, no later arrival can
// steal it, and a woken thread never looks at the variable again, which may be destroyed at once.
//
// Another process cannot see those stacks. Waiters on a shared variable all sleep on one word,
// which every signal changes.
#pragma once

#include "rt/base/list.h"
#include "rt/kernel/lock.h"
#include "rt/sync/mutex.h"

namespace bobbin::sync {

class Condition {
 public:
  explicit Condition(Attributes attributes) : attributes_(attributes) {}

  int clock() const { return attributes_.kind; }

  // A cancellation point. The deadline is valid. Returns 0 or an error number.
  int wait(Mutex& mutex, const Deadline* deadline = nullptr);

  void wake(int count) {
    if (attributes_.shared) return wake_shared(count);
    if (queued_.load(kRelaxed) != 0) wake_queued(count);
  }

  int destroy();

 private:
  struct Waiter {
    // A signaller and a waiter that gives up race to leave kWaiting. The winner unlinks the record.
    // A chosen waiter stays until it is released, since the signaller is still using the record.
    enum : std::uint32_t { kWaiting, kGivingUp, kChosen, kReleased };

    bool decide(std::uint32_t outcome) {
      std::uint32_t expected = kWaiting;
      return state.compare_exchange_strong(expected, outcome, kRelaxed);
    }

    FutexWord state = kWaiting;
    Links<Waiter> links;
  };
  using Queue = List<Waiter, &Waiter::links>;

  int wait_queued(Mutex& mutex, const Deadline* deadline);
  int wait_shared(Mutex& mutex, const Deadline* deadline);
  void wake_queued(int count);
  void wake_shared(int count);
  Queue& queue();
  void unlink(Waiter& waiter);

  Attributes attributes_;

  kernel::Lock lock_;  // for the next three
  Queue queue_;
  std::atomic<std::uint32_t> queued_ = 0;  // the program's mutex orders a waiter's count and a peek
  std::uint32_t fork_generation_ = 0;

  FutexWord signals_ = 0;
  Visitors visitors_;
};

}  // namespace bobbin::sync
