// fork copies the whole memory but only the calling thread. Whatever another thread was changing
// would stay half changed in the child, and its lock held for ever. So the caller first takes every
// lock, the program's through its pthread_atfork handlers and then the runtime's.
//
// The thread pointer needs no care: the kernel copies it like any register.
#include "rt/process/fork.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "rt/base/export.h"
#include "rt/base/services.h"
#include "rt/kernel/errno.h"
#include "rt/kernel/locks.h"
#include "rt/kernel/vector.h"
#include "rt/thread/libraries.h"
#include "rt/thread/lifecycle.h"

namespace bobbin::process {
namespace {

using kernel::Lock;
using kernel::Locked;
using kernel::locks;

struct Handlers {
  void (*prepare)();
  void (*parent)();
  void (*child)();
  void* owner;
  loader::Library* pinned;
};

constinit kernel::Vector<Handlers> registered;

// Handlers run with no lock held, so they come from a copy, which keeps their libraries loaded.
bool copy_handlers(kernel::Vector<Handlers>& copy) {
  const Locked locked(locks.fork_handlers);
  if (!copy.resize(registered.size())) return false;
  for (std::size_t i = 0; i < copy.size(); ++i) {
    copy[i] = registered[i];
    copy[i].pinned = loader::pin_library_at(copy[i].owner);
  }
  return true;
}

kernel::Result copy_process() {
  const kernel::SignalsBlocked blocked;  // until the child knows its own id
  const kernel::Result result(arch::clone_process(SIGCHLD));
  if (result.value() == 0) thread::become_only_thread();
  return result;
}

kernel::Result copy_process_with_locks() {
  if (stdio::before_fork) stdio::before_fork();
  heap::before_fork();
  locks.for_each(&Lock::lock);
  const kernel::Result result = copy_process();
  const ForkSide side = result.value() == 0 ? ForkSide::kChild : ForkSide::kParent;
  if (side == ForkSide::kChild) loader::forget_other_threads();
  locks.for_each(&Lock::unlock);
  heap::after_fork(side);
  if (stdio::after_fork) stdio::after_fork(side);
  return result;
}

}  // namespace

void forget_fork_handlers(const void* owner) {
  const Locked locked(locks.fork_handlers);
  registered.erase_if([&](const Handlers& handlers) { return handlers.owner == owner; });
}

BOBBIN_EXPORT int __register_atfork(void (*prepare)(), void (*parent)(), void (*child)(),
                                    void* owner) {
  const Locked locked(locks.fork_handlers);
  return registered.push({prepare, parent, child, owner, nullptr}) ? 0 : ENOMEM;
}

BOBBIN_EXPORT pid_t fork() noexcept {
  kernel::Vector<Handlers> copy;
  if (!copy_handlers(copy)) return kernel::fail(ENOMEM);
  for (std::size_t i = copy.size(); i-- > 0;) {
    if (copy[i].prepare) copy[i].prepare();
  }
  // A lone thread takes no locks, so that it can fork from a signal handler that interrupted
  // malloc.
  const kernel::Result result = kernel::has_threads ? copy_process_with_locks() : copy_process();
  for (const Handlers& handlers : copy) {
    if (const auto after = result.value() == 0 ? handlers.child : handlers.parent) after();
    if (handlers.pinned) loader::unpin(*handlers.pinned);
  }
  copy.release();
  return kernel::report(result);
}
BOBBIN_ALIAS(__fork, fork);

// The child may call only async-signal-safe functions, so this one takes no locks.
BOBBIN_EXPORT pid_t _Fork() noexcept {
  const kernel::Result result(arch::clone_process(SIGCHLD));
  if (result.value() == 0) thread::claim_id(thread::Thread::current());
  return kernel::report(result);
}

}  // namespace bobbin::process
