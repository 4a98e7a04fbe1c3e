// The core's locks, in the order in which they may be taken: a thread that holds one takes only
// those below it. None is held while the program's code runs, ifunc resolvers aside.
#pragma once

#include <initializer_list>

#include "rt/kernel/lock.h"

namespace bobbin::kernel {

struct Locks {
  Lock loader;
  Lock fork_handlers;
  Lock exit_handlers;
  Lock keys;
  Lock thread_cache;
  Lock tls;
  Lock checks;  // this and the next are rt/check's
  Lock shadow;
  Lock pool;

  // fork holds them all, so that the child finds nothing half changed.
  void for_each(void (Lock::*action)()) {
    for (Lock* lock : {&loader, &fork_handlers, &exit_handlers, &keys, &thread_cache, &tls, &checks,
                       &shadow, &pool}) {
      (lock->*action)();
    }
  }
};

inline constinit Locks locks;

}  // namespace bobbin::kernel
