// Cancellation points.
//
// pthread_cancel only sets a flag. The target acts on it in certain blocking calls, and the hard
// part is to lose neither a request that arrives just before the call blocks, nor the result of a
// call that has completed. So the port tests the flag and enters the kernel in one short *window*
// of assembly, and pthread_cancel sends a signal whose handler moves a thread that is inside the
// window to its exit. A call that was interrupted while blocked counts as inside, because the
// kernel has set it up to be restarted.
#pragma once

#include <atomic>

#include "rt/kernel/call.h"

namespace bobbin::thread {

// Makes a call that may block. Fails with ECANCELED, having had no effect, if the thread must act
// on a cancellation: the caller then puts its own state in order and calls `exit_if_canceled`.
kernel::Result interruptible(const kernel::Call& call);

// Unwinds and ends the thread if a cancellation is pending and enabled.
void exit_if_canceled();

// Both in one, for callers with nothing to put in order.
kernel::Result cancellation_point(const kernel::Call& call);

template <class... Arguments>
kernel::Result cancellation_point(long number, Arguments... arguments) {
  return cancellation_point(kernel::Call(number, arguments...));
}

// Enables or disables cancellation of the calling thread. Returns whether it was enabled.
bool allow_cancel(bool enabled);

// Set by pthread_cancel before it makes its request.
using CancelAction = void (*)();
inline constinit std::atomic<CancelAction> act_on_cancel = nullptr;

// Keeps cancellation out of a scope.
class [[nodiscard]] CancelDisabled {
 public:
  CancelDisabled() : was_enabled_(allow_cancel(false)) {}
  ~CancelDisabled() { allow_cancel(was_enabled_); }
  CancelDisabled(const CancelDisabled&) = delete;
  CancelDisabled& operator=(const CancelDisabled&) = delete;

 private:
  bool was_enabled_;
};

}  // namespace bobbin::thread
