// The rarer kinds of exit handler, and what a library's unloading does to all of them.
#include <stdlib.h>

#include "rt/base/export.h"
#include "rt/kernel/fatal.h"
#include "rt/process/exit.h"
#include "rt/process/fork.h"

namespace bobbin::process {
namespace {

constinit ExitHandlers quick_exit_handlers;

// on_exit's handlers take their two arguments the other way round.
struct OnExit {
  void (*function)(int, void*);
  void* argument;
};

}  // namespace

BOBBIN_EXPORT int __cxa_at_quick_exit(ExitHandlers::Function function, void* owner) {
  return quick_exit_handlers.add(function, nullptr, owner);
}

// Runs no destructor of any kind, and flushes nothing.
BOBBIN_EXPORT void quick_exit(int status) noexcept {
  quick_exit_handlers.run(nullptr, status);
  kernel::exit_process(status);
}

BOBBIN_EXPORT int on_exit(void (*function)(int, void*), void* argument) noexcept {
  auto* record = kernel::create<OnExit>();
  if (!record) return -1;
  *record = {function, argument};
  const auto call = [](void* saved, int status) {
    const OnExit& handler = *static_cast<OnExit*>(saved);
    handler.function(status, handler.argument);
  };
  if (exit_handlers.add(call, record, nullptr) == 0) return 0;
  kernel::destroy(record);
  return -1;
}

// The compiler's crtbegin.o calls this from each library's .fini_array.
BOBBIN_EXPORT void __cxa_finalize(void* owner) {
  exit_handlers.run(owner, 0);
  if (!owner) return;
  quick_exit_handlers.forget(owner);
  forget_fork_handlers(owner);
}

}  // namespace bobbin::process
