// The side of cancellation that every blocking call needs. It is kept apart from pthread_cancel, so
// that a static program which never cancels does not link the unwinder.
#include "rt/thread/cancel.h"

#include "rt/thread/thread.h"

namespace bobbin::thread {

kernel::Result interruptible(const kernel::Call& call) {
  Life& life = Thread::current().life;
  if (!life.cancel_enabled.load(std::memory_order_relaxed)) return kernel::perform(call);
  const bool nested = life.in_window;  // if a signal handler called us
  life.in_window = true;
  const kernel::Result result(arch::bobbin_syscall_unless(&life.cancel_requested, call.words));
  life.in_window = nested;
  // Calls such as nanosleep are never restarted, so the handler finds them outside the window.
  const bool canceled = result.error() == EINTR && life.cancel_requested.load();
  return canceled ? kernel::Result::failure(ECANCELED) : result;
}

void exit_if_canceled() {
  const Life& life = Thread::current().life;
  if (life.cancel_requested.load() && life.cancel_enabled.load(std::memory_order_relaxed)) {
    act_on_cancel.load(std::memory_order_relaxed)();
  }
}

kernel::Result cancellation_point(const kernel::Call& call) {
  const kernel::Result result = interruptible(call);
  if (result.error() == ECANCELED) exit_if_canceled();
  return result;
}

bool allow_cancel(bool enabled) {
  Life& life = Thread::current().life;
  const bool was_enabled = life.cancel_enabled.load(std::memory_order_relaxed);
  life.cancel_enabled.store(enabled, std::memory_order_relaxed);
  if (enabled && !was_enabled) {
    // pthread_cancel sets its flag, then reads ours to see whether to send the signal. With this
    // fence, either it sends the signal or our next cancellation point sees the flag.
    std::atomic_thread_fence(std::memory_order_seq_cst);
    if (life.cancel_asynchronous) exit_if_canceled();
  }
  return was_enabled;
}

}  // namespace bobbin::thread
