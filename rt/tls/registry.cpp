#include "rt/tls/registry.h"

#include "rt/kernel/locks.h"

namespace bobbin::tls {

using kernel::Locked;
using kernel::locks;

constinit Registry registry;

bool add_at_startup(Module& module) {
  module.id = registry.modules.last() ? registry.modules.last()->id + 1 : 1;
  module.offset = registry.startup.place(module.segment);
  module.published = true;
  registry.published_bytes += module.segment.size;
  registry.modules.push_back(module);
  return module.id <= kMaxModules &&
         registry.startup.below() + registry.startup.above() <= kMaxBlockSize;
}

void finish_startup(bool can_load) {
  constexpr std::size_t kCacheLine = 64;
  const std::size_t alignment = can_load ? kAnchorAlignment : kCacheLine;
  registry.alignment = registry.startup.align() > alignment ? registry.startup.align() : alignment;

  const std::size_t used = kDtvOffset > 0 ? kDtvOffset + kAreaRoom : registry.startup.above();
  registry.dtv_start = align_up(used, sizeof(void*));
  registry.max_modules = can_load ? kMaxModules : 1;
  const std::size_t dtv_size = (registry.max_modules + 1) * sizeof(void*);
  registry.reserve = Reserve(align_up(registry.dtv_start + dtv_size, kCacheLine),
                             can_load ? quotas_for(arch::kTarget.bits) : Quotas{});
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
    module.offset = static_cast<std::ptrdiff_t>(module.range.start) - kAbi.tp_bias;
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
