// Signal masks and handlers, in the kernel's own format.
#pragma once

#include <cstddef>
#include <type_traits>

#include "rt/kernel/call.h"

namespace bobbin::kernel {

// The first two real-time signals belong to the runtime. Programs can neither block nor catch them.
inline constexpr int kCancelSignal = 32;
inline constexpr int kFirstPublicRealtimeSignal = 34;
inline constexpr int kLastSignal = 64;

// The first bytes of a sigset_t.
struct [[gnu::may_alias]] SignalSet {
  static constexpr unsigned kWordBits = 8 * sizeof(long);

  static constexpr SignalSet all() {
    SignalSet set;
    for (unsigned long& word : set.words) word = ~0UL;
    return set;
  }

  constexpr SignalSet& add(int signal) {
    const auto bit = static_cast<unsigned>(signal - 1);
    words[bit / kWordBits] |= 1UL << bit % kWordBits;
    return *this;
  }

  unsigned long words[kLastSignal / kWordBits] = {};
};

inline constexpr SignalSet kReservedSignals = SignalSet().add(kCancelSignal).add(kCancelSignal + 1);

enum class MaskChange { kBlock, kUnblock, kSet };  // SIG_BLOCK, SIG_UNBLOCK, SIG_SETMASK

inline Result change_mask(MaskChange change, const SignalSet* set, SignalSet* old = nullptr) {
  return call(__NR_rt_sigprocmask, change, set, old, sizeof(SignalSet));
}

// Keeps every signal handler out of a scope.
class [[nodiscard]] SignalsBlocked {
 public:
  SignalsBlocked() {
    constexpr SignalSet kAll = SignalSet::all();
    change_mask(MaskChange::kBlock, &kAll, &old_);
  }
  ~SignalsBlocked() { change_mask(MaskChange::kSet, &old_); }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;

  const SignalSet& old_mask() const { return old_; }

 private:
  SignalSet old_;
};

struct SignalAction {
  struct Absent {
    Absent() = default;
    explicit Absent(arch::Restorer /*unused*/) {}
  };
  using RestorerField = std::conditional_t<arch::kActionHasRestorer, arch::Restorer, Absent>;

  void* handler = nullptr;
  unsigned long flags = 0;
  [[no_unique_address]] RestorerField restorer = {};
  SignalSet mask = {};
  // QEMU 7.2 believes in a restorer on every target. Where there is none it reads and writes one
  // word more, and takes that for the mask. With the mask in both places, it and Linux agree.
  SignalSet mask_again = {};
};

// Either pointer may be null. Adds the port's restorer.
inline Result set_action(int signal, const SignalAction* wanted, SignalAction* old = nullptr) {
  constexpr unsigned long kHasRestorer = 0x04000000;  // SA_RESTORER
  SignalAction action;
  if (wanted) {
    action = *wanted;
    action.mask_again = action.mask;
    const arch::Restorer restorer = arch::restorer_for(action.flags);
    action.restorer = SignalAction::RestorerField(restorer);
    action.flags = restorer ? action.flags | kHasRestorer : action.flags & ~kHasRestorer;
  }
  return call(__NR_rt_sigaction, signal, wanted ? &action : nullptr, old, sizeof(SignalSet));
}

}  // namespace bobbin::kernel
