// The vDSO is a small library that the kernel maps into every process. It answers a few questions,
// above all the time, from a page that the kernel keeps up to date, without a system call.
#pragma once

#include <atomic>

#include "arch/calls.h"
#include "arch/posix_calls.h"
#include "rt/kernel/futex.h"

namespace bobbin::elf {

// Null if the kernel or the emulator offers no such function.
void* find_in_vdso(const char* name);

// A function that is looked up at its first call, so that start-up pays nothing. Threads and signal
// handlers may race to do that: all find the same. `kFallback` stands in for a missing one.
template <const char* kName, auto kFallback>
class VdsoFunction;

template <const char* kName, class Value, class... Arguments, Value (*kFallback)(Arguments...)>
class VdsoFunction<kName, kFallback> {
 public:
  static Value call(Arguments... arguments) {
    const Function function = found_.load(std::memory_order_relaxed);
    return function != nullptr ? function(arguments...) : call_first(arguments...);
  }

 private:
  using Function = Value (*)(Arguments...);

  [[gnu::noinline, gnu::cold]] static Value call_first(Arguments... arguments) {
    void* address = find_in_vdso(kName);
    const Function function = address != nullptr ? reinterpret_cast<Function>(address) : kFallback;
    found_.store(function, std::memory_order_relaxed);
    return function(arguments...);
  }

  static inline constinit std::atomic<Function> found_ = nullptr;
};

inline long ask_kernel_for_time(int clock, kernel::Timespec* now) {
  return kernel::call(arch::kClockGettime, clock, now).value();
}

// Returns 0 or an error number, whose sign depends on the vDSO.
inline int read_clock(int clock, kernel::Timespec& now) {
  return static_cast<int>(VdsoFunction<arch::kVdsoClock, ask_kernel_for_time>::call(clock, &now));
}

}  // namespace bobbin::elf
