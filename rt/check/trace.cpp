// Every malloc and free needs a trace, and unwinding takes microseconds. But a program comes by the
// same path again and again. So each trace remembers where on the stack its return addresses lay;
// if the stack is as deep again and still holds them there, it is the same trace.
#include "rt/check/trace.h"

#include <unwind.h>

#include <atomic>

#include "loader/library.h"
#include "rt/check/threads.h"
#include "rt/thread/libraries.h"

namespace bobbin::check {
namespace {

constexpr std::size_t kBuckets = 1 << 14;
constexpr std::size_t kMaxTraces = 100'000;

constinit std::atomic<const Trace*> buckets[kBuckets];
constinit std::atomic<std::size_t> traces = 0;

// Loaded before the program's constructors run, since malloc is no place to load a library.
constinit decltype(loader::Unwinder::backtrace) backtrace = nullptr;
[[gnu::constructor]] void load_unwinder() { backtrace = loader::unwinder().backtrace; }

// Some targets keep a mode in the lowest bit of a return address.
bool same_address(Word one, Word other) { return (one | 1) == (other | 1); }

bool still_on_stack(const Trace& trace, const Word* stack) {
  for (std::size_t i = 0; i < trace.count; ++i) {
    if (!same_address(stack[trace.slots[i]], trace.addresses[i])) return false;
  }
  return true;
}

// Our own frames are not recorded, and an unwinder may go round in circles among them.
constexpr int kMaxSteps = 64;
struct Walk {
  Trace& trace;
  int steps = 0;
};

// Stops where the program recurses, since the paths through a recursion are countless.
_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* state) {
  auto& [trace, steps] = *static_cast<Walk*>(state);
  if (++steps > kMaxSteps) return _URC_END_OF_STACK;
  const Word address = _Unwind_GetIP(context);
  const elf::Extent own = loader::libraries.runtime->image.extent();
  if (own.contains(address - loader::libraries.runtime->image.bias)) return _URC_NO_REASON;
  bool repeated = address == 0;
  for (const Word earlier : trace.frames()) repeated |= earlier == address;
  if (!repeated) trace.addresses[trace.count++] = address;
  return repeated || trace.count == Trace::kMaxFrames ? _URC_END_OF_STACK : _URC_NO_REASON;
}

bool find_slots(Trace& trace, const Word* stack) {
  const std::size_t words = trace.depth / sizeof(Word);
  const std::size_t limit = words < UINT16_MAX ? words : UINT16_MAX;
  std::size_t slot = 0;
  for (std::size_t i = 0; i < trace.count; ++i) {
    while (slot < limit && !same_address(stack[slot], trace.addresses[i])) ++slot;
    if (slot == limit) return false;
    trace.slots[i] = static_cast<std::uint16_t>(slot++);
  }
  return true;
}

[[gnu::noinline]] const Trace* record(Trace fresh, const Word* stack,
                                      std::atomic<const Trace*>& bucket) {
  // Past the limit only the caller is kept, and there are only so many callers.
  const bool full = traces.load(std::memory_order_relaxed) >= kMaxTraces;
  Walk walk = {fresh};
  is_tracing = true;
  if (!full && backtrace) backtrace(add_frame, &walk);
  is_tracing = false;
  if (fresh.count == 0) {
    fresh.addresses[fresh.count++] = fresh.caller;
    fresh.depth = 0;
  }
  if (!find_slots(fresh, stack)) fresh.depth = 0;

  for (const Trace* old = bucket.load(std::memory_order_acquire); old; old = old->next) {
    if (old->depth == 0 && fresh.depth == 0 && old->epoch == fresh.epoch &&
        __builtin_memcmp(old->addresses, fresh.addresses, sizeof fresh.addresses) == 0) {
      return old;
    }
  }
  Trace* trace = traces.fetch_add(1) < 2 * kMaxTraces ? kernel::create<Trace>() : nullptr;
  if (!trace) return nullptr;
  *trace = fresh;
  while (!bucket.compare_exchange_weak(trace->next, trace, std::memory_order_release)) continue;
  return trace;
}

}  // namespace

[[gnu::noinline]] Event happening(const void* caller) {
  const auto* stack = static_cast<const Word*>(__builtin_frame_address(0));
  const ThreadRecord& self = current_record();
  const Word depth = self.stack.contains(address(stack)) ? self.stack.end - address(stack) : 0;
  const std::uint64_t epoch = loader::libraries.removed;
  auto& bucket = buckets[(address(caller) * 31 + depth / 16 + static_cast<Word>(epoch)) % kBuckets];
  for (const Trace* old = bucket.load(std::memory_order_acquire); old; old = old->next) {
    if (old->caller == address(caller) && old->depth == depth && depth != 0 &&
        old->epoch == epoch && still_on_stack(*old, stack)) {
      return {old, self.number};
    }
  }
  return {record({nullptr, address(caller), depth, epoch, 0, {}, {}}, stack, bucket), self.number};
}

}  // namespace bobbin::check
