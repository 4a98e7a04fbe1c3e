// The hooks that compiled code calls before each load and store.
#include "rt/check/access.h"

#include <algorithm>

#include "rt/check/block.h"
#include "rt/check/export.h"
#include "rt/check/libraries.h"
#include "rt/check/objects.h"
#include "rt/check/stack.h"
#include "rt/check/threads.h"

namespace bobbin::check {
namespace {

// Addresses from here up to the caller's frame belong to functions that have returned. It starts at
// zero, so that a thread's first access to anything but its stack takes the slow path, which sets
// it.
constinit thread_local Word stack_low = 0;

bool is_partial(State state) { return state != State::kUsable && state < State{kGranule}; }

// The state of one byte: past the usable part of a granule, that of the next granule.
State state_of_byte(Word address) {
  const State state = state_at(address);
  if (!is_partial(state)) return state;
  return address % kGranule < static_cast<Word>(state) ? State::kUsable
                                                       : state_at(address + kGranule);
}

// Each of these returns only if it finds no fault after all.
void report(State state, const Access& access) {
  switch (state) {
    case State::kBlockHeader:
    case State::kFence:
    case State::kFreed:
      return report_heap_access(access);
    case State::kDestroyed:
      return report_destroyed(access);
    case State::kThreadEnded:
      return report_ended_thread(access);
    case State::kUnloaded:
      return report_unloaded(access);
    case State::kOutOfScope:
      return report_out_of_scope(access);
    default:
      return;
  }
}

// The compiler's marks between locals are of no concern: this is a checker of lifetimes.
bool is_fault(State state) {
  return state == State::kOutOfScope || (state >= State::kBlockHeader && state <= State::kUnloaded);
}

template <std::size_t kSize, bool kWrite>
[[gnu::always_inline]] inline void check(Word address) {
  const auto stack = reinterpret_cast<Word>(__builtin_dwarf_cfa());
  if (address - stack_low < stack - stack_low || state_at(address) != State::kUsable ||
      (kSize > 1 && state_at(address + kSize - 1) != State::kUsable)) [[unlikely]] {
    check_range(address, kSize, kWrite, __builtin_return_address(0), stack);
  }
}

}  // namespace

void check_range(Word start, std::size_t size, bool write, const void* caller, Word stack) {
  if (has_suspected_read()) {
    // A sized delete[] reads the count again.
    if (!write && is_suspected_read(start)) return;
    report_suspected_read();
  }
  if (stack != 0) {
    const elf::Extent own = current_record().stack;
    stack_low = own.start;
    if (own.contains(stack) && own.contains(start) && start < stack) {
      report_returned({start, size, write, happening(caller)});
    }
  }
  for (Word at = start; at - start < size; at = align_down(at, kGranule) + kGranule) {
    if (state_at(at) == State::kUsable) continue;
    const Word last = std::min(start + size - 1, at | (kGranule - 1));
    const State state = state_of_byte(last);
    if (!is_fault(state)) continue;
    while (state_of_byte(at) == State::kUsable) ++at;
    report(state, {at, size - (at - start), write, happening(caller)});
  }
}

// With the low end just above the stack, the unsigned comparison in `check` holds for all the rest.
void watch_every_access() { stack_low = current_record().stack.end; }

#define HOOKS(size)                                                                  \
  CHECK_EXPORT void __asan_load##size##_noabort(Word at) { check<size, false>(at); } \
  CHECK_EXPORT void __asan_store##size##_noabort(Word at) { check<size, true>(at); }
HOOKS(1)
HOOKS(2)
HOOKS(4)
HOOKS(8)
HOOKS(16)

CHECK_EXPORT void __asan_loadN_noabort(Word at, std::size_t size) {
  check_range(at, size, false, __builtin_return_address(0),
              reinterpret_cast<Word>(__builtin_dwarf_cfa()));
}

CHECK_EXPORT void __asan_storeN_noabort(Word at, std::size_t size) {
  check_range(at, size, true, __builtin_return_address(0),
              reinterpret_cast<Word>(__builtin_dwarf_cfa()));
}

// Placement new, by way of placement.cpp.
CHECK_EXPORT void __bobbin_placed(void* where) {
  if (state_at(address(where)) == State::kDestroyed) revive(address(where));
}

// The compiler calls these around a file's static constructors, whose order we do not check.
CHECK_EXPORT void __asan_before_dynamic_init(const char* /*file*/) {}
CHECK_EXPORT void __asan_after_dynamic_init() {}

}  // namespace bobbin::check
