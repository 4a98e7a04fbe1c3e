// Giving %gs a base.
//
// The base comes from an entry in a table of segments, and %gs holds that entry's *selector*. All
// threads normally use one entry of the global table, which the kernel rewrites as it switches
// between them. QEMU 7.2 keeps one global table for all threads and never rewrites it. A
// thread there reloads %gs when a signal handler returns, and wakes up with the newest thread's
// TLS. So under QEMU each thread pointer also gets an entry of its own, in the process's local
// table.
#include <asm/ldt.h>
#include <linux/sched.h>

#include <algorithm>
#include <atomic>

#include "rt/kernel/auxv.h"
#include "rt/kernel/call.h"
#include "rt/kernel/signal.h"

// Like bobbin_clone. The child loads `selector` into %gs, unless that is 0.
extern "C" [[gnu::visibility("hidden")]] long bobbin_clone_with_segment(
    int (*entry)(void*), void* stack, long flags, void* argument, void* parent_tid,
    const user_desc* segment, void* child_tid, unsigned selector);

namespace bobbin::arch {
namespace {

constexpr unsigned kAnyEntry = ~0U;
constexpr unsigned kGlobalTable = 3;  // the low bits of a selector, with a user's privilege
constexpr unsigned kLocalTable = 7;

constinit unsigned global_entry = kAnyEntry;

// The bases in the local table. Entries are only added: mappings are reused, and with them these.
constinit std::atomic<void*> local_bases[LDT_ENTRIES];
constinit std::atomic<unsigned> local_count = 0;

// A writable segment of 4 GiB.
user_desc segment_at(void* base, unsigned entry) {
  user_desc segment = {};
  segment.entry_number = entry;
  segment.base_addr = reinterpret_cast<std::uintptr_t>(base);
  segment.limit = 0xfffff;
  segment.seg_32bit = segment.limit_in_pages = segment.useable = 1;
  return segment;
}

// Returns 0 if the thread is to use the global table.
unsigned local_selector(void* tp) {
  if (kernel::auxiliary(AT_SYSINFO)) return 0;  // Linux passes this, and QEMU 7.2 does not
  const unsigned count = std::min<unsigned>(local_count, LDT_ENTRIES);
  auto entry = static_cast<unsigned>(std::find(local_bases, local_bases + count, tp) - local_bases);
  if (entry == count) {
    constexpr int kWrite = 0x11;
    entry = local_count++;
    const user_desc segment = segment_at(tp, entry);
    if (!kernel::call(__NR_modify_ldt, kWrite, &segment, sizeof segment).ok()) return 0;
    local_bases[entry] = tp;  // the call has refused an entry past the end
  }
  return entry << 3 | kLocalTable;
}

// Under QEMU a child runs its first instructions on its parent's segment. So it starts with signals
// blocked, and finds this on its stack.
struct alignas(16) Start {
  int (*entry)(void*);
  void* argument;
  kernel::SignalSet mask;
};

int unblock_and_enter(void* state) {
  const Start& start = *static_cast<Start*>(state);
  kernel::change_mask(kernel::MaskChange::kSet, &start.mask);
  return start.entry(start.argument);
}

}  // namespace

bool load_segment(std::byte* tp) {
  user_desc segment = segment_at(tp, global_entry);
  if (!kernel::call(__NR_set_thread_area, &segment).ok()) return false;
  global_entry = segment.entry_number;
  const unsigned local = local_selector(tp);
  asm volatile("mov %0, %%gs" : : "r"(local ? local : global_entry << 3 | kGlobalTable) : "memory");
  return true;
}

long bobbin_clone(int (*entry)(void*), void* stack, long flags, void* argument, void* parent_tid,
                  void* tp, void* child_tid) {
  const user_desc segment = segment_at(tp, global_entry);
  const unsigned selector = flags & CLONE_SETTLS ? local_selector(tp) : 0;
  if (selector == 0) {
    return bobbin_clone_with_segment(entry, stack, flags, argument, parent_tid, &segment, child_tid,
                                     0);
  }
  const kernel::SignalsBlocked blocked;
  Start* start = static_cast<Start*>(stack) - 1;
  *start = {entry, argument, blocked.old_mask()};
  return bobbin_clone_with_segment(unblock_and_enter, start, flags, start, parent_tid, &segment,
                                   child_tid, selector);
}

}  // namespace bobbin::arch
