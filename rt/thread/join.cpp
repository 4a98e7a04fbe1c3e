// Waiting for a thread, or promising not to.
#include "rt/thread/cache.h"
#include "rt/thread/cancel.h"
#include "rt/thread/lifecycle.h"
#include "rt/thread/linger.h"

namespace bobbin::thread {
namespace {

// Returns 0 once the kernel has cleared the thread's id, or an error number.
int wait_until_gone(Thread& thread, const kernel::Deadline* deadline) {
  static constinit Linger linger;
  const auto has_left = [&] {
    if (thread.life.state.load(std::memory_order_acquire) == State::kFinished) {
      discard_stale_stack(thread);
    }
    return thread.id.load(std::memory_order_relaxed) == 0;
  };
  if (!deadline) linger.until(has_left);
  while (const std::uint32_t id = thread.id.load(std::memory_order_acquire)) {
    // The kernel's wake-up is not a private one.
    const int error =
        interruptible(kernel::futex_wait_call(&thread.id, id, deadline, kernel::Sharing::kShared))
            .error();
    if (error != 0 && error != EAGAIN && error != EINTR) return error;
  }
  return 0;
}

// Moves the thread from one state to another if it is in the first. Returns the state that it was
// in.
State change_state(Thread& thread, State from, State to) {
  thread.life.state.compare_exchange_strong(from, to, std::memory_order_acq_rel);
  return from;
}

}  // namespace

int join(Thread& thread, void** result, const kernel::Deadline* deadline) {
  if (deadline && !deadline->valid_clock()) return EINVAL;
  if (&thread == &Thread::current()) {
    return thread.life.state.load(std::memory_order_relaxed) == State::kDetached ? EINVAL : EDEADLK;
  }
  const State was = change_state(thread, State::kJoinable, State::kJoining);
  if (was != State::kJoinable && was != State::kFinished) return EINVAL;

  std::atomic<const Thread*>& joining = Thread::current().life.joining;
  // Of two threads that join each other, at least one sees that. A cancelled one is about to stop.
  joining.store(&thread);
  const bool mutual =
      thread.life.joining.load() == &Thread::current() && !thread.life.cancel_requested.load();
  const int error = mutual ? EDEADLK : wait_until_gone(thread, deadline);
  joining.store(nullptr, std::memory_order_relaxed);
  if (error) {
    change_state(thread, State::kJoining, State::kJoinable);
    exit_if_canceled();
    return error;
  }
  // The thread's last change of state released all that it wrote.
  static_cast<void>(thread.life.state.load(std::memory_order_acquire));
  if (result) *result = thread.life.result;
  recycle(thread);
  return 0;
}

int detach(Thread& thread) {
  const State was = change_state(thread, State::kJoinable, State::kDetached);
  if (was == State::kFinished) recycle(thread);
  return was == State::kDetached || was == State::kRecycled ? EINVAL : 0;
}

}  // namespace bobbin::thread
