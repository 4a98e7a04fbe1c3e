// What a pthread_attr_t holds.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rt/kernel/signal.h"

namespace bobbin::thread {

struct [[gnu::may_alias]] Attributes {
  std::byte* stack_top;    // of the caller's memory, or null
  std::size_t stack_size;  // 0 for the default
  std::size_t guard_size;
  void* processors;  // a cpu_set_t in the pool, or null
  std::size_t processors_size;
  kernel::SignalSet mask;
  std::int16_t priority;
  std::uint8_t policy;
  bool detached : 1;
  bool own_scheduling : 1;  // PTHREAD_EXPLICIT_SCHED
  bool own_mask : 1;
};

// For a thread that is created without attributes. Its stack size is never 0.
Attributes default_attributes();

// The soft RLIMIT_STACK, or 0 if it is unlimited.
std::size_t stack_limit();

}  // namespace bobbin::thread
