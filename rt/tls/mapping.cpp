#include "rt/tls/mapping.h"

#include <linux/mman.h>
#include <sys/resource.h>

#include <new>

#include "rt/kernel/auxv.h"
#include "rt/kernel/locks.h"
#include "rt/kernel/memory.h"
#include "rt/kernel/pool.h"
#include "rt/tls/registry.h"

namespace bobbin::tls {
namespace {

using kernel::Locked;
using kernel::locks;
using kernel::page_size;

constinit bool short_of_address_space = false;

std::size_t bytes_before_seam() {
  return registry.seam + (kDtvOffset > 0 ? registry.startup.below() : arch::kTcbBelow + kAreaRoom);
}

// glibc takes all of a thread's TLS out of its stack. Ours comes on top, except that under a limit
// on address space a small one shares the stack's last page: a page more would mean threads fewer.
std::size_t bytes_to_borrow(std::size_t stack_size) {
  if (stack_size == 0 || bytes_before_seam() > page_size) return 0;
  rlimit64 limit = {};
  kernel::call(__NR_prlimit64, 0, RLIMIT_AS, nullptr, &limit);
  return limit.rlim_cur == RLIM64_INFINITY ? 0 : bytes_before_seam();
}

Area& create_area(std::byte* seam) {
  std::byte* anchor = seam - registry.seam;
  std::byte* tp = anchor + kAbi.tp_bias;
  arch::fill_tcb(tp, kernel::platform);
  Area& area = *new (&Area::at(tp)) Area;
  area.dtv = reinterpret_cast<std::byte**>(anchor + registry.dtv_start);
  registry.areas.push_back(area);
  return area;
}

bool unmap_between(std::byte* start, std::byte* end) {
  if (start < end) kernel::unmap(start, static_cast<std::size_t>(end - start));
  return start < end;
}

// Cuts off what lies before the guard, left over from aligning the seam, and after the reserve.
bool trim(Area& area) {
  if (!area.mapping) return false;
  std::byte* start = area.stack.low - area.stack.guard;
  std::byte* end = align_up(area.anchor() + registry.seam + registry.reserve.end(), page_size);
  const bool front = unmap_between(area.mapping, start);
  const bool back = unmap_between(end, area.end);
  area.mapping = start;
  area.end = end;
  return front || back;
}

bool can_map(std::size_t size) {
  const kernel::Result probe = kernel::mmap(nullptr, size, PROT_READ | PROT_WRITE,
                                            MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE);
  if (probe.ok()) kernel::unmap(reinterpret_cast<void*>(probe.value()), size);
  return probe.ok();
}

// The reserve does not come back, so it is not given up for a request that would fail anyway, nor
// for one that failed with address space to spare.
bool shrinking_may_help(std::size_t wanted) {
  constexpr std::size_t kPlenty = 16 * kMiB;  // more than a reserve, or a step of the heap
  std::size_t spare = 0;
  for (Area& area : registry.areas) {
    if (area.mapping) spare += static_cast<std::size_t>(area.end - area.anchor());
  }
  if (wanted > spare && !can_map(wanted - spare)) return false;
  std::size_t ample = 0;
  return __builtin_add_overflow(wanted, registry.published_bytes + kPlenty, &ample) ||
         !can_map(ample);
}

// With nothing left of the reserve, the DTV is last in the mapping and can lose its end too.
void shorten_dtv() {
  const std::size_t end =
      align_up(registry.dtv_past_seam(registry.last_id() + kSpareIds / 2), page_size);
  if (!registry.reserve.empty() || end >= registry.reserve.end()) return;
  registry.max_modules = (registry.seam + end - registry.dtv_start) / sizeof(void*) - 1;
  registry.reserve = Reserve(end, {});
}

}  // namespace

Area* map_area(std::size_t stack_size, std::size_t guard_size) {
  const Locked locked(locks.tls);
  const std::size_t lent = bytes_to_borrow(stack_size);
  const std::size_t before = align_up(bytes_before_seam() - lent, page_size);
  const std::size_t alignment = std::max(registry.alignment, page_size);
  const std::size_t after = align_up(registry.reserve.end(), page_size);
  std::size_t size = 0;
  if (__builtin_add_overflow(stack_size, guard_size, &size) ||
      __builtin_add_overflow(size, before + alignment - page_size + after, &size)) {
    return nullptr;
  }

  // Pages count against the memory limits only once they are writable, so the guard never is.
  constexpr int kWritable = PROT_READ | PROT_WRITE;
  const kernel::Result mapped =
      kernel::mmap(nullptr, size, guard_size ? PROT_NONE : kWritable,
                   MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK);
  if (!mapped.ok()) return nullptr;
  auto* mapping = reinterpret_cast<std::byte*>(mapped.value());
  std::byte* end = mapping + size;
  std::byte* seam = align_up(mapping + guard_size + stack_size + before, alignment);
  std::byte* low = seam - before - stack_size;
  if (guard_size && !kernel::protect(low, static_cast<std::size_t>(end - low), kWritable)) {
    kernel::unmap(mapping, size);
    return nullptr;
  }
  // Otherwise the first byte touched could cost a whole huge page.
  if (size >= 2 * kMiB) kernel::call(__NR_madvise, mapping, size, MADV_NOHUGEPAGE);

  Area& area = create_area(seam);
  area.stack = {low, stack_size, guard_size, lent};
  area.mapping = mapping;
  area.end = end;
  if (short_of_address_space) trim(area);
  return &area;
}

Area* allocate_area() {
  const Locked locked(locks.tls);
  const std::size_t before = bytes_before_seam();
  auto* memory = static_cast<std::byte*>(kernel::allocate(before + registry.alignment - 1));
  return memory ? &create_area(align_up(memory + before, registry.alignment)) : nullptr;
}

void unmap_area(Area& area) {
  {
    const Locked locked(locks.tls);
    registry.areas.remove(area);
    for (const Module& module : registry.modules) {
      if (!module.has_fixed_offset()) module.remove_from(area);
    }
  }
  unmap_between(area.mapping, area.end);
}

bool shrink_areas(std::size_t wanted) {
  const Locked locked(locks.tls);
  if (!shrinking_may_help(wanted)) return false;
  const std::size_t old_end = registry.reserve.end();
  short_of_address_space = true;
  registry.reserve.shrink();
  shorten_dtv();
  bool freed = registry.reserve.end() < old_end;
  for (Area& area : registry.areas) freed |= trim(area);
  return freed;
}

}  // namespace bobbin::tls
