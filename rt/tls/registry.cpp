#include "rt/tls/registry.h"

#include "rt/kernel/locks.h"

namespace bobbin::tls {

using kernel::Locked;
using kernel::locks;

constinit Registry registry;

bool add_at_startup(Module& module) {
  module.id = registry.last_id() + 1;
  module.offset = registry.startup.place(module.segment);
  module.published = true;
  registry.published_bytes += module.segment.size;
  registry.modules.push_back(module);
  return module.id <= kMaxModules &&
         registry.startup.below() + registry.startup.above() <= kMaxBlockSize;
}

void finish_startup(bool can_load) {
  constexpr std::size_t kCacheLine = 64;
  const std::size_t anchor_alignment = std::max(registry.startup.align(), kCacheLine);
  const std::size_t used = kDtvOffset > 0 ? kDtvOffset + kAreaRoom : registry.startup.above();
  registry.dtv_start = align_up(used, sizeof(void*));
  registry.max_modules = can_load ? kMaxModules : 1;
  const std::size_t early_ids = std::min(registry.last_id() + kSpareIds, registry.max_modules);
  registry.seam = align_up(registry.dtv_end(early_ids), anchor_alignment);
  registry.alignment = can_load ? std::max(anchor_alignment, kSeamAlignment) : anchor_alignment;
  if (!can_load) return;
  registry.reserve = Reserve(align_up(registry.dtv_past_seam(kMaxModules), kCacheLine),
                             quotas_for(arch::kTarget.bits));
}

bool prepare(Area& area) {
  const Locked locked(locks.tls);
  for (const Module& module : registry.modules) {
    if (module.published && !module.initialize_in(area)) return false;
  }
  area.in_use.store(1, std::memory_order_relaxed);
  return true;
}

Admission admit(Module& module, bool initial_exec) {
  const Locked locked(locks.tls);
  std::size_t id = 1;
  Module* next = registry.modules.first();
  for (; next && next->id == id; next = next->by_id.next) ++id;
  if (id > registry.max_modules) return Admission::kTooManyModules;

  const bool alignable = module.segment.align <= registry.alignment;
  if (alignable && registry.reserve.take(module.range, module.segment, initial_exec)) {
    module.place = Place::kReserve;
    module.offset = static_cast<std::ptrdiff_t>(registry.seam + module.range.start) - kAbi.tp_bias;
  } else if (initial_exec) {
    return alignable ? Admission::kNoRoom : Admission::kOverAligned;
  } else {
    module.place = Place::kOwnMemory;
  }
  module.id = id;
  registry.modules.insert_before(next, module);
  return Admission::kAdmitted;
}

bool publish(Module& module) {
  const Locked locked(locks.tls);
  module.published = true;
  registry.published_bytes += module.segment.size;
  for (Area& area : registry.areas) {
    if (area.in_use.load(std::memory_order_relaxed) && !module.initialize_in(area)) return false;
  }
  return true;
}

void withdraw(Module& module) {
  if (module.id == 0) return;
  const Locked locked(locks.tls);
  if (module.published) {
    for (Area& area : registry.areas) module.remove_from(area);
    registry.published_bytes -= module.segment.size;
  }
  if (module.place == Place::kReserve) registry.reserve.give_back(module.range);
  registry.modules.remove(module);
  module.id = 0;
  module.published = false;
}

}  // namespace bobbin::tls
