// dladdr, dlinfo, and the two functions by which unwinders find their tables.
#include "loader/introspection.h"

#include <dlfcn.h>

#include <utility>

#include "loader/address_map.h"
#include "loader/dlerror.h"
#include "loader/error.h"
#include "loader/session.h"
#include "loader/unload.h"
#include "rt/base/export.h"
#include "rt/kernel/memory.h"
#include "rt/process/code_place.h"
#include "rt/process/describe.h"
#include "rt/thread/guarded_call.h"

namespace bobbin::loader {
namespace {

using thread::Thread;

// The named symbol that covers an address, or null.
const elf::Symbol* symbol_at(const Library& library, Word address) {
  const elf::Symbol* best = nullptr;
  for (const elf::Symbol& symbol : library.symbols.hashed()) {
    const Word distance = address - (library.image.bias + symbol.st_value);
    const bool placed = symbol.st_value != 0 && symbol.st_shndx != SHN_ABS &&
                        elf::type_of(symbol) != STT_TLS && elf::binding_of(symbol) != STB_LOCAL;
    if (placed && (distance == 0 || distance < symbol.st_size) &&
        (!best || symbol.st_value > best->st_value)) {
      best = &symbol;
    }
  }
  return best;
}

// dl_iterate_phdr's callback runs without the loader's lock, so it may call dlopen. But callbacks
// run one thread at a time, since unwinders keep caches in them that have no lock of their own.
constinit kernel::Lock walk_lock;
constinit std::atomic<const Thread*> walker = nullptr;

struct Walk {
  int (*visit)(dl_phdr_info*, size_t, void*);
  void* data;
  bool outermost;
  bool past_program = false;
  int result = 0;
};

dl_phdr_info describe(const Library& library) {
  dl_phdr_info info = process::describe_segments(
      library.l_name, {library.image.bias, library.mapped_segments}, library.tls);
  info.dlpi_adds = libraries.added.load(std::memory_order_relaxed);
  info.dlpi_subs = libraries.removed.load(std::memory_order_relaxed);
  return info;
}

// The program never changes, so it needs no lock. An unwinder that calls this for every frame
// nearly always stops there, with an answer from its own cache.
void walk_chain(void* state) {
  Walk& walk = *static_cast<Walk*>(state);
  const link_map* map = libraries.program;
  dl_phdr_info info = describe(*libraries.program);
  while ((walk.result = walk.visit(&info, sizeof info, walk.data)) == 0) {
    const Session session;
    if (!std::exchange(walk.past_program, true)) begin_walk();
    map = map->l_next;
    if (!map) return;
    info = describe(*static_cast<const Library*>(map));
  }
}

void leave_walk(void* state) {
  if (static_cast<Walk*>(state)->past_program) end_walk(Session());
  if (!static_cast<Walk*>(state)->outermost) return;
  walker.store(nullptr, std::memory_order_relaxed);
  walk_lock.unlock();
}

}  // namespace

Library* library_of(void* handle) {
  for (Library* library : libraries.loaded) {
    if (static_cast<link_map*>(library) == handle) return library;
  }
  fail("the handle is not that of an open shared object");
  return nullptr;
}

CodePlace place_of(const void* code) {
  const Session session;
  const Library* library = library_at(code);
  if (!library) return {};
  const Word vaddr = address(code) - library->image.bias;
  const elf::Symbol* symbol = symbol_at(*library, address(code));
  if (!symbol) return {library->name(), "", vaddr};
  return {library->name(), library->symbols.string(symbol->st_name), vaddr - symbol->st_value};
}

void forget_other_walks() {
  if (walker.load(std::memory_order_relaxed) == &Thread::current()) return;
  walker.store(nullptr, std::memory_order_relaxed);
  walk_lock.reset();
  forget_walks();
}

BOBBIN_EXPORT int dl_iterate_phdr(int (*visit)(dl_phdr_info*, size_t, void*), void* data) {
  // With the loader's lock held, waiting for a walker that wants that lock would never end.
  const bool walking = walker.load(std::memory_order_relaxed) == &Thread::current();
  Walk walk = {visit, data, !walking && !loader_lock.held()};
  if (walk.outermost) {
    walk_lock.lock();
    walker.store(&Thread::current(), std::memory_order_relaxed);
  }
  thread::guarded_call(walk_chain, &walk, leave_walk, &walk);
  leave_walk(&walk);
  return walk.result;
}

BOBBIN_EXPORT int _dl_find_object(void* code, dl_find_object* result) noexcept {
  Library* library = library_at(code);
  if (!library) return -1;
  process::describe_unwind_table(library->image, *result);
  result->dlfo_link_map = library;
  return 0;
}

BOBBIN_EXPORT int dladdr1(const void* pointer, Dl_info* info, void** extra, int flags) noexcept {
  const Session session;
  Library* library = library_at(pointer);
  if (!library) return 0;
  const Word bias = library->image.bias;
  const elf::Symbol* symbol = symbol_at(*library, address(pointer));
  info->dli_fname = library->name();
  info->dli_fbase =
      reinterpret_cast<void*>(align_down(bias + library->image.extent().start, kernel::page_size));
  info->dli_sname = symbol ? library->symbols.string(symbol->st_name) : nullptr;
  info->dli_saddr = symbol ? reinterpret_cast<void*>(bias + symbol->st_value) : nullptr;
  if (flags == RTLD_DL_SYMENT) *extra = const_cast<elf::Symbol*>(symbol);
  if (flags == RTLD_DL_LINKMAP) *extra = static_cast<link_map*>(library);
  return 1;
}

BOBBIN_EXPORT int dladdr(const void* pointer, Dl_info* info) noexcept {
  return dladdr1(pointer, info, nullptr, 0);
}

BOBBIN_EXPORT int dlinfo(void* handle, int request, void* answer) noexcept {
  const Session session;
  clear_error();
  Library* library = library_of(handle);
  if (library) {
    switch (request) {
      case RTLD_DI_LMID:
        *static_cast<Lmid_t*>(answer) = LM_ID_BASE;
        return 0;
      case RTLD_DI_LINKMAP:
        *static_cast<link_map**>(answer) = library;
        return 0;
      case RTLD_DI_ORIGIN: {
        auto* next = static_cast<char*>(answer);
        for (const char letter : library->origin()) *next++ = letter;
        *next = '\0';
        return 0;
      }
      case RTLD_DI_TLS_MODID:
        *static_cast<size_t*>(answer) = library->tls.id;
        return 0;
      case RTLD_DI_TLS_DATA:
        *static_cast<void**>(answer) = Thread::current().dtv[library->tls.id];
        return 0;
      case RTLD_DI_PHDR:
        *static_cast<const elf::Segment**>(answer) = library->mapped_segments.data();
        return static_cast<int>(library->mapped_segments.size());
      default:
        fail("unsupported dlinfo request ", request);
    }
  }
  report_error();
  return -1;
}

}  // namespace bobbin::loader
