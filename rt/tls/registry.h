// The registry knows every module and every area, and keeps one promise: each area in use has a
// block for each published module.
//
// Two things can break it: a new thread, and dlopen. Each mends it before it returns, where it can
// still report a lack of memory, and both hold `locks.tls` meanwhile, so neither misses the other.
#pragma once

#include <algorithm>
#include <cstddef>

#include "rt/tls/area.h"
#include "rt/tls/module.h"

namespace bobbin::tls {

// The ids beyond those of the start-up modules whose entries in the DTV lie before the seam.
inline constexpr std::size_t kSpareIds = 64;

struct Registry {
  std::size_t last_id() { return modules.last() ? modules.last()->id : 0; }
  std::size_t dtv_end(std::size_t id) const { return dtv_start + (id + 1) * sizeof(void*); }
  std::size_t dtv_past_seam(std::size_t id) const { return std::max(dtv_end(id), seam) - seam; }

  StaticLayout startup{kAbi};
  Reserve reserve;
  std::size_t dtv_start = 0;    // from the anchor
  std::size_t seam = 0;         // likewise
  std::size_t alignment = 0;    // of every seam
  std::size_t max_modules = 0;  // that the DTV has room for
  std::size_t published_bytes = 0;
  List<Module, &Module::by_id> modules;
  List<Area, &Area::registered> areas;
};

extern constinit Registry registry;

// At start-up, the executable first. A block's contents are not read until an area is prepared.
// Returns false past the limits, which here apply to all modules together.
bool add_at_startup(Module& module);

// Fixes the shape of all areas. A program that cannot load libraries needs no reserve.
void finish_startup(bool can_load);

// Gives a new or reused area the initial contents of every block, and marks it as in use.
bool prepare(Area& area);

// dlopen adds a module in two steps, because relocation comes between them: it needs the id and the
// offset, and it changes the initial image.
enum class Admission { kAdmitted, kTooManyModules, kOverAligned, kNoRoom };
Admission admit(Module& module, bool initial_exec);
bool publish(Module& module);

// Undoes whichever of the two steps have been made.
void withdraw(Module& module);

}  // namespace bobbin::tls
