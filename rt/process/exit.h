// Functions to call at exit, or when their library is unloaded.
#pragma once

#include <cstddef>

#include "rt/kernel/vector.h"

namespace bobbin::process {

class ExitHandlers {
 public:
  // The second argument is the exit status. Most handlers ignore it, and atexit's ignore both.
  using Function = void (*)(void* argument, int status);

  // `owner` is the __dso_handle of the library that asks. Returns 0, or -1 if there is no memory.
  int add(Function function, void* argument, void* owner);

  // Removes and calls the handlers of `owner`, or all if it is null, the newest first. That
  // includes any that they add.
  void run(const void* owner, int status);

  void forget(const void* owner);

 private:
  struct Handler {
    Function function;  // null once it has been called
    void* argument;
    void* owner;
  };

  // Guarded by `locks.exit_handlers`.
  kernel::Vector<Handler> handlers_;
  std::size_t changes_ = 0;  // tells `run` that its place in the list is stale
};

// For static destructors and atexit.
inline constinit ExitHandlers exit_handlers;

}  // namespace bobbin::process
