// What the program's attribute objects hold.
#pragma once

#include <pthread.h>

#include <cstdint>

#include "rt/sync/word.h"

namespace bobbin::sync {

// One layout serves mutexes, condition variables, rwlocks and barriers.
struct Attributes {
  // A null pointer stands for the defaults.
  template <class Theirs>
  static Attributes of(const Theirs* attributes) {
    return attributes ? as<const Attributes>(attributes) : Attributes();
  }

  std::uint8_t kind = 0;  // a mutex's type, a condition variable's clock, or whom a rwlock prefers
  bool shared = false;
};

static_assert(PTHREAD_MUTEX_DEFAULT == 0 && CLOCK_REALTIME == 0 && PTHREAD_RWLOCK_DEFAULT_NP == 0);

}  // namespace bobbin::sync
