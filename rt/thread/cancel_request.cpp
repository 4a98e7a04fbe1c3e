// pthread_cancel and the settings that go with it. cancel.h has the idea.
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <ucontext.h>

#include "rt/base/export.h"
#include "rt/thread/cancel.h"
#include "rt/thread/control.h"
#include "rt/thread/libraries.h"
#include "rt/thread/lifecycle.h"

namespace bobbin::thread {
namespace {

std::uintptr_t address_of(void (*label)()) { return reinterpret_cast<std::uintptr_t>(label); }

void on_cancel_signal(int /*signal*/, siginfo_t* /*info*/, void* saved) {
  Life& life = Thread::current().life;
  if (!life.cancel_requested.load() || !life.cancel_enabled.load()) return;
  if (life.cancel_asynchronous) exit_if_canceled();

  auto& context = *static_cast<ucontext_t*>(saved);
  auto& counter = arch::program_counter(context);
  const auto at = static_cast<std::uintptr_t>(counter);
  if (at >= address_of(arch::bobbin_window_begin) && at < address_of(arch::bobbin_window_end)) {
    counter = static_cast<std::remove_reference_t<decltype(counter)>>(
        address_of(arch::bobbin_window_abort));
  } else if (life.in_window) {
    // We may have interrupted another handler, which will return into the window and block again.
    // So send the signal once more, blocked until that handler's return restores the older mask.
    reinterpret_cast<kernel::SignalSet&>(context.uc_sigmask).add(kernel::kCancelSignal);
    send_signal(Thread::current(), kernel::kCancelSignal);
  }
}

// Harmless to repeat, so two threads may do it at once.
void prepare_for_cancellation() {
  loader::unwinder();  // loading it in a signal handler would not be safe
  const kernel::SignalAction action = {reinterpret_cast<void*>(on_cancel_signal),
                                       SA_SIGINFO | SA_RESTART};
  kernel::set_action(kernel::kCancelSignal, &action);
  act_on_cancel.store([] { unwind_and_finish(PTHREAD_CANCELED); });
}

}  // namespace

BOBBIN_EXPORT int pthread_cancel(pthread_t handle) {
  if (!act_on_cancel.load()) prepare_for_cancellation();
  Thread& thread = Thread::from(handle);
  if (thread.life.cancel_requested.exchange(1) || !thread.life.cancel_enabled.load()) return 0;
  if (&thread != &Thread::current()) return send_signal(thread, kernel::kCancelSignal);
  if (thread.life.cancel_asynchronous) exit_if_canceled();
  return 0;
}

}  // namespace bobbin::thread
