// A module is an executable or library that has TLS. This file makes and unmakes one module's block
// in one thread.
//
// One rule keeps that cheap: while a thread's DTV has no entry for a block, the block's room is
// zero. So a new block needs only its .tdata copied, and a large .tbss costs nothing until used.
#pragma once

#include <cstddef>
#include <span>

#include "rt/elf/image.h"
#include "rt/tls/area.h"
#include "rt/tls/layout.h"
#include "rt/tls/reserve.h"

namespace bobbin::tls {

enum class Place {
  kStartup,    // beside the TCB, for good
  kReserve,    // at the same offset in every thread, until dlclose
  kOwnMemory,  // allocated for each thread, and found only through the DTV
};

struct Module {
  // From an image's PT_TLS. `present()` is false if there is none.
  static Module of(const elf::Image& image);

  bool present() const { return segment.size != 0; }
  bool has_fixed_offset() const { return place != Place::kOwnMemory; }

  // Gives the block its initial contents, whatever it held. Returns false if there is no memory.
  bool initialize_in(Area& area) const;
  void remove_from(Area& area) const;
  void free_block(std::byte* block) const;  // one in its own memory

  Segment segment = {};
  std::span<const std::byte> initial_image = {};  // .tdata; the rest of the block is .tbss

  std::size_t id = 0;
  Place place = Place::kStartup;
  std::ptrdiff_t offset = 0;  // from TP, if it is fixed
  Range range = {};           // in the reserve
  bool published = false;     // threads have its block
  Links<Module> by_id = {};
};

}  // namespace bobbin::tls
