#include "rt/check/libraries.h"

#include <utility>

#include "loader/address_map.h"
#include "loader/session.h"
#include "rt/base/watcher.h"
#include "rt/check/objects.h"
#include "rt/check/symbols.h"
#include "rt/check/threads.h"
#include "rt/tls/registry.h"

namespace bobbin::check {
namespace {

using kernel::Locked;
using kernel::locks;

struct Block {
  std::byte* start;
  std::uint32_t thread;
};

struct Ghost {
  kernel::Vector<char> names;
  const char* path;
  elf::Extent mapping;
  Word bias;
  Symbols symbols;
  Event closed;
  tls::Module tls;
  bool holds_room;
  kernel::Vector<Block> blocks;
};

// A ring by epoch, guarded by the loader's lock.
constinit Ghost ghosts[kMaxGhosts] = {};

// A thread's memory may have been unmapped since, so the reserve is reached through today's areas.
void free_tls(Ghost& ghost) {
  const Locked locked(locks.tls);
  if (ghost.holds_room) {
    for (tls::Area& area : tls::registry.areas) {
      unmark(address(area.tp() + ghost.tls.offset), ghost.tls.segment.size);
    }
    tls::registry.reserve.give_back(ghost.tls.range);
  } else {
    for (const Block& block : ghost.blocks) {
      unmark(address(block.start), ghost.tls.segment.size);
      ghost.tls.free_block(block.start);
    }
  }
  ghost.holds_room = false;
  ghost.blocks.release();
}

void keep_tls(Ghost& ghost, tls::Module& module) {
  ghost.tls = module;
  {
    const Locked locked(locks.tls);
    for (tls::Area& area : tls::registry.areas) {
      std::byte*& block = area.dtv[module.id];
      const auto& thread = static_cast<thread::Thread&>(area);
      if (!block || !thread.life.watcher_record) continue;
      if (!ghost.blocks.push({block, record_of(thread).number})) break;
      mark(address(block), module.segment.size, State::kUnloaded);
      if (!module.has_fixed_offset()) block = nullptr;  // it is ours to free now
    }
  }
  tls::withdraw(module);
  ghost.holds_room = module.has_fixed_offset();
  const Locked locked(locks.tls);
  if (ghost.holds_room) tls::registry.reserve.hold(ghost.tls.range);
}

bool has_room_for(const tls::Segment& segment) {
  const Locked locked(locks.tls);
  tls::Range trial;
  const bool fits = tls::registry.reserve.take(trial, segment, true);
  if (fits) tls::registry.reserve.give_back(trial);
  return fits;
}

}  // namespace

Code code_at(Word address, std::uint64_t epoch) {
  const loader::Session session;
  if (loader::libraries.removed - epoch <= kMaxGhosts) {
    for (; epoch < loader::libraries.removed; ++epoch) {
      const Ghost& ghost = ghosts[epoch % kMaxGhosts];
      if (ghost.mapping.contains(address)) return {ghost.path, address - ghost.bias};
    }
  }
  loader::Library* library = loader::library_at(reinterpret_cast<void*>(address));
  if (!library || (library->batch != 0 && epoch != loader::libraries.removed)) return {};
  return {path_of(*library), address - library->image.bias};
}

void report_unloaded(const Access& access) {
  Report report("use-after-unload");
  const loader::Session session;
  for (const Ghost& ghost : ghosts) {
    for (const Block& block : ghost.blocks) {
      const Word offset = access.address - address(block.start);
      if (offset >= ghost.tls.segment.size) continue;
      const Symbol* symbol = ghost.symbols.containing(true, offset);
      report.access(access);
      symbol ? report.say(" of the thread_local `", symbol->name, "`") : report.say(" of the TLS");
      report.say(" that ").thread(block.thread).say(" had in ", ghost.names.begin());
      report.say(", which has been unloaded").at("used in", access.event);
      if (symbol) report.declaration(ghost.path, symbol->name);
      report.at("died when the library was unloaded by", ghost.closed)
          .finish("Keep the library open while its variables are in use, or copy the value out.");
    }
  }
}

}  // namespace bobbin::check

namespace bobbin::watcher {

using namespace check;

void placing_tls(loader::Library& library) {
  // No granule may hold the TLS of two libraries.
  tls::Segment& segment = library.tls.segment;
  if (segment.align < kGranule) segment = {segment.vaddr % segment.align, segment.size, kGranule};
  // Ghosts must not make a library fail to load.
  if (!library.needs_fixed_tls || has_room_for(segment)) return;
  for (Ghost& ghost : ghosts) free_tls(ghost);
}

void unmapping(loader::Library& library) {
  forget_variables_of(library);
  unmark(library.mapping.start, library.mapping.end - library.mapping.start);

  Ghost& ghost = ghosts[loader::libraries.removed % kMaxGhosts];
  free_tls(ghost);
  ghost.names.release();
  ghost.symbols.release();
  ghost.symbols = Symbols::take(library);
  ghost.names = std::exchange(library.names, {});
  ghost.path = library.absolute_path;
  ghost.mapping = library.mapping;
  ghost.bias = library.image.bias;
  ghost.closed = happening(__builtin_return_address(0));
  if (library.tls.present()) keep_tls(ghost, library.tls);
}

}  // namespace bobbin::watcher
