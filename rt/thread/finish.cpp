// The end of a thread.
//
// thread_local destructors run first, then key destructors. Either kind may give the other new
// work: a C library's key destructor may call C++ code that constructs a thread_local. So the two
// take turns until both are done. POSIX lets us stop calling key destructors after four rounds.
#include <stdlib.h>

#include "rt/base/services.h"
#include "rt/base/watcher.h"
#include "rt/thread/cache.h"
#include "rt/thread/destructors.h"
#include "rt/thread/lifecycle.h"

namespace bobbin::thread {

void finish() {
  constexpr int kKeyRounds = 4;  // PTHREAD_DESTRUCTOR_ITERATIONS
  Thread& self = Thread::current();
  self.life.cancel_enabled.store(0, std::memory_order_relaxed);
  destroy_thread_locals();
  for (int round = 0; round < kKeyRounds && destroy_key_values(); ++round) destroy_thread_locals();

  if (living.fetch_sub(1, std::memory_order_acq_rel) == 1) {
    living.store(1, std::memory_order_relaxed);  // a thread of an exit handler's is not the last
    exit(0);
  }

  // From here on the thread runs none of the program's code, and uses no TLS block.
  constexpr kernel::SignalSet kAll = kernel::SignalSet::all();
  kernel::change_mask(kernel::MaskChange::kBlock, &kAll);
  if (watcher::thread_ends) watcher::thread_ends(self);
  heap::leave_thread();
  shed_memory(self);
  self.in_use.store(0, std::memory_order_relaxed);
  {
    const kernel::Locked locked(self.life.id_lock);
    self.life.id_valid = false;
  }
  // Pairs with the changes of state in `join` and `detach`: whoever comes second recycles.
  if (self.life.state.exchange(State::kFinished, std::memory_order_acq_rel) == State::kDetached) {
    recycle(self);
  }
  for (;;) kernel::call(__NR_exit, 0);
}

}  // namespace bobbin::thread
