#include "loader/unload.h"

#include "loader/address_map.h"
#include "loader/construct.h"
#include "loader/debugger.h"
#include "loader/introspection.h"
#include "loader/session.h"
#include "rt/base/watcher.h"
#include "rt/thread/destructors.h"
#include "rt/thread/libraries.h"

namespace bobbin::loader {
namespace {

constinit bool exiting = false;
constinit unsigned walks = 0;
constinit bool unmapping_put_off = false;

// Whether a library may be waiting for its last pin to go. `collect` sets this before it reads the
// pins, and `unpin` reads it after changing them, so at least one of them sees the other.
constinit std::atomic<bool> pins_matter = false;

void mark(Library& library) {
  if (library.marked) return;
  library.marked = true;
  for (Library* needed : library.needs) mark(*needed);
  for (Library* used : library.uses) mark(*used);
}

// Returns whether that marked any more.
bool mark_from(auto is_root) {
  bool any = false;
  for (Library* library : libraries.loaded) {
    if (library->marked || !is_root(*library)) continue;
    mark(*library);
    any = true;
  }
  return any;
}

void mark_living() {
  pins_matter.store(true);
  for (Library* library : libraries.loaded) library->marked = false;
  mark_from([](const Library& library) {
    return library.batch == 0 || library.resident || library.opens != 0;
  });
  const bool pinned = mark_from([](const Library& library) { return library.pins.load() != 0; });
  const bool busy = mark_from([](const Library& library) { return library.worker != nullptr; });
  if (!pinned && !busy) pins_matter.store(false);
}

// Of the libraries that are `due`, the one to finalise first: one that none of the others needs,
// and if possible is bound to. Among equals glibc's order decides: earlier batches first, and
// within a batch the reverse of construction.
Library* first_to_finalize(auto due) {
  constexpr int kUsed = 1;
  constexpr int kNeeded = 2;
  for (Library* library : libraries.loaded) library->wanted = 0;
  for (Library* library : libraries.loaded) {
    if (!due(*library)) continue;
    for (Library* used : library->uses) used->wanted |= kUsed;
    for (Library* needed : library->needs) needed->wanted |= kNeeded;
  }
  const auto precedes = [&](const Library& one, const Library& other) {
    if (&one == libraries.program || &other == libraries.program) return &one == libraries.program;
    if (one.wanted != other.wanted) return one.wanted < other.wanted;
    return one.batch != other.batch ? one.batch < other.batch : one.serial > other.serial;
  };
  Library* first = nullptr;
  for (Library* library : libraries.loaded) {
    if (due(*library) && (!first || precedes(*library, *first))) first = library;
  }
  return first;
}

void drop_key_destructors(const Library& library) {
  thread::drop_key_destructors(library.mapping.start, library.mapping.end);
}

void unmap_finalized() {
  unmapping_put_off = walks != 0;
  if (exiting || unmapping_put_off) return;
  // A destructor that ran since the finalisers may have made a key. Once its destructor is dropped
  // no key can pin the library, so the pins that we count next are the last.
  for (const Library* library : libraries.loaded) {
    if (library->state == State::kFinalized && library->pins.load() == 0) {
      drop_key_destructors(*library);
    }
  }
  mark_living();
  mark_from([](const Library& each) { return each.state != State::kFinalized || each.closer; });
  for (Library* library : libraries.loaded) {
    if (library->parent && !library->parent->marked) library->parent = nullptr;
    if (library->root && !library->root->marked) library->root = nullptr;
  }
  for (std::size_t i = libraries.loaded.size(); i-- > 0;) {
    Library* library = libraries.loaded[i];
    if (library->marked) continue;
    if (watcher::unmapping) watcher::unmapping(*library);
    libraries.loaded.erase_if([&](const Library* each) { return each == library; });
    remove_from_chain(*library);
    destroy(*library);
  }
}

}  // namespace

// One at a time, marking afresh, because a finaliser can give a library a new reason to stay: it
// may call dlopen, or construct a thread_local. Unmapping waits until all have run, since a
// library's finaliser may call back into one that needed it.
void collect() {
  const char this_call = 0;
  while (!exiting) {
    mark_living();
    Library* library =
        first_to_finalize([](const Library& each) { return !each.marked && !each.dying(); });
    if (!library) break;
    libraries.global.erase_if([&](const Library* each) { return each == library; });
    library->closer = &this_call;
    if (library->state == State::kReady) finalize(*library, State::kFinalizing, State::kFinalized);
    library->state = State::kFinalized;
    // Not earlier: a finaliser may join the library's threads, whose keys it still wants destroyed.
    drop_key_destructors(*library);
  }
  for (Library* library : libraries.loaded) {
    if (library->closer == &this_call) library->closer = nullptr;
  }
  unmap_finalized();
}

void begin_walk() { ++walks; }

void end_walk(const Session& session) {
  if (--walks == 0 && unmapping_put_off && !session.nested()) unmap_finalized();
}

void forget_walks() { walks = 0; }

void finalize_at_exit(void* /*argument*/, int /*status*/) {
  const Session session;
  if (session.nested()) return;
  exiting = true;
  // A constructor may be what called exit.
  const auto due = [](const Library& library) {
    return library.state == State::kReady ||
           (library.state == State::kConstructing && library.worker == &thread::Thread::current());
  };
  while (Library* library = first_to_finalize(due)) {
    finalize(*library, State::kExited, State::kExited);
  }
}

Library* find_and_pin(const void* address) {
  Library* library = library_at(address);
  if (!library || library->batch == 0) return nullptr;
  library->pins.fetch_add(1, std::memory_order_relaxed);
  return library;
}

void unpin(Library& library) {
  // Another thread may free the library as soon as its count is zero.
  if (library.pins.fetch_sub(1) != 1 || !pins_matter.load()) return;
  const Session session;
  if (!session.nested()) collect();
}

void forget_other_threads() {
  forget_other_workers();
  forget_other_walks();
  // A `collect` of this thread's, if fork was called from a finaliser, loses only its delay.
  for (Library* library : libraries.loaded) library->closer = nullptr;
}

}  // namespace bobbin::loader
