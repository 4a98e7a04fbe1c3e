// exit: the calling thread's thread_local destructors, then static destructors and atexit handlers
// in reverse order of registration, then the streams.
//
// No key destructor runs, and no other thread's thread_local: those threads simply stop.
#include "rt/process/exit.h"

#include <stdlib.h>

#include "rt/base/export.h"
#include "rt/base/services.h"
#include "rt/kernel/fatal.h"
#include "rt/kernel/locks.h"
#include "rt/thread/destructors.h"
#include "rt/thread/libraries.h"
#include "rt/thread/thread.h"

namespace bobbin::process {

using kernel::Locked;
using kernel::locks;

int ExitHandlers::add(Function function, void* argument, void* owner) {
  const Locked locked(locks.exit_handlers);
  ++changes_;
  return handlers_.push({function, argument, owner}) ? 0 : -1;
}

void ExitHandlers::run(const void* owner, int status) {
  const Locked locked(locks.exit_handlers);
  bool any = false;
  for (std::size_t next = handlers_.size(); next-- > 0;) {
    const Handler handler = handlers_[next];
    if (!handler.function || (owner && handler.owner != owner)) continue;
    handlers_[next].function = nullptr;
    while (!handlers_.empty() && !handlers_.back().function) handlers_.pop();
    any = true;
    const std::size_t seen = ++changes_;
    {
      // A handler that exit runs may close its own library, and so may another thread.
      loader::Library* library = owner ? nullptr : loader::pin_library_at(handler.owner);
      const kernel::Unlocked unlocked(locks.exit_handlers);
      handler.function(handler.argument, status);
      if (library) loader::unpin(*library);
    }
    if (changes_ != seen || next > handlers_.size()) next = handlers_.size();
  }
  if (!any) return;
  handlers_.erase_if([](const Handler& handler) { return !handler.function; });
  ++changes_;
}

void ExitHandlers::forget(const void* owner) {
  const Locked locked(locks.exit_handlers);
  handlers_.erase_if([&](const Handler& handler) { return handler.owner == owner; });
  ++changes_;
}

BOBBIN_EXPORT int __cxa_atexit(ExitHandlers::Function function, void* argument, void* owner) {
  return exit_handlers.add(function, argument, owner);
}

BOBBIN_EXPORT void exit(int status) noexcept {
  // A static destructor may be the first to use a thread_local. That one is destroyed after all the
  // statics, since any of them may use it again; and its destructor may in turn construct a static.
  do {
    thread::destroy_thread_locals();
    exit_handlers.run(nullptr, status);
  } while (!thread::Thread::current().destructors.empty());
  if (stdio::flush_at_exit) stdio::flush_at_exit();
  kernel::exit_process(status);
}

}  // namespace bobbin::process
