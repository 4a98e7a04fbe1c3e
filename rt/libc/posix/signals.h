// Between the program's signal sets and the kernel's.
//
// A sigset_t has room for 1024 signals, of which the kernel knows the first 64. Two of those
// belong to the runtime, which must be able to interrupt any thread: every mask that comes from
// the program loses them on its way to the kernel.
#pragma once

#include <csignal>
#include <cstddef>

#include "rt/kernel/signal.h"

namespace bobbin::posix {

// Makes every thread change its user or group: see credentials.cpp.
inline constexpr int kCredentialsSignal = kernel::kCancelSignal + 1;

inline constexpr std::size_t kMaskSize = sizeof(kernel::SignalSet);
inline constexpr std::size_t kMaskWords = kMaskSize / sizeof(long);

constexpr bool is_signal(int number) { return number >= 1 && number <= kernel::kLastSignal; }

constexpr bool is_program_signal(int number) {
  return is_signal(number) && number != kernel::kCancelSignal && number != kCredentialsSignal;
}

inline kernel::SignalSet to_kernel(const sigset_t& set) {
  constexpr auto kReserved = kernel::SignalSet().add(kernel::kCancelSignal).add(kCredentialsSignal);
  kernel::SignalSet mask;
  for (std::size_t i = 0; i < kMaskWords; ++i) mask.words[i] = set.__val[i] & ~kReserved.words[i];
  return mask;
}

inline sigset_t to_program(const kernel::SignalSet& mask) {
  sigset_t set{};
  __builtin_memcpy(&set, mask.words, kMaskSize);
  return set;
}

// A signal's place in a set.
struct SignalBit {
  explicit SignalBit(int number)
      : word(static_cast<unsigned>(number - 1) / kernel::SignalSet::kWordBits),
        bit(1UL << static_cast<unsigned>(number - 1) % kernel::SignalSet::kWordBits) {}
  bool is_in(const sigset_t& set) const { return (set.__val[word] & bit) != 0; }

  std::size_t word;
  unsigned long bit;
};

// An optional set from the program, as the kernel should see it.
class ProgramMask {
 public:
  explicit ProgramMask(const sigset_t* set)
      : mask_(set != nullptr ? to_kernel(*set) : kernel::SignalSet()), given_(set != nullptr) {}
  const kernel::SignalSet* get() const { return given_ ? &mask_ : nullptr; }

 private:
  kernel::SignalSet mask_;
  bool given_;
};

inline kernel::SignalAction action_for(sighandler_t handler) {
  return {.handler = reinterpret_cast<void*>(handler)};
}

inline sighandler_t handler_of(const kernel::SignalAction& action) {
  return reinterpret_cast<sighandler_t>(action.handler);
}

}  // namespace bobbin::posix
