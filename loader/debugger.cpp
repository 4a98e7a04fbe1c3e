#include "loader/debugger.h"

#include "loader/address_map.h"
#include "loader/lookup.h"
#include "rt/base/export.h"

[[gnu::visibility("default")]] r_debug _r_debug;

BOBBIN_EXPORT [[gnu::noinline]] void _dl_debug_state() { asm volatile("" ::: "memory"); }

namespace bobbin::loader {
namespace {

constinit link_map* last = nullptr;

void announce(decltype(_r_debug.r_state) state) {
  _r_debug.r_state = state;
  reinterpret_cast<void (*)()>(_r_debug.r_brk)();
}

}  // namespace

void introduce_to_debugger() {
  const Library& program = *libraries.program;
  _r_debug.r_version = 1;
  Library* interpreter = libraries.stub ? libraries.stub : libraries.runtime;
  _r_debug.r_brk = lookup({{&interpreter, 1}}, {elf::Name("_dl_debug_state")}).address();
  _r_debug.r_ldbase = interpreter->image.bias;
  const elf::DynamicEntry* entry = program.dynamic.find(DT_DEBUG);
  if (entry && program.image.holding(address(entry) - program.image.bias, sizeof *entry, PF_W)) {
    const_cast<elf::DynamicEntry*>(entry)->d_un.d_ptr = address(&_r_debug);
  }
}

void add_to_chain(std::span<Library* const> added) {
  announce(r_debug::RT_ADD);
  for (Library* library : added) {
    library->l_prev = last;
    (last ? last->l_next : _r_debug.r_map) = library;
    last = library;
    add_addresses(*library);
    ++libraries.added;
  }
  announce(r_debug::RT_CONSISTENT);
}

// Never the program, so there is always one before it.
void remove_from_chain(Library& library) {
  announce(r_debug::RT_DELETE);
  library.l_prev->l_next = library.l_next;
  (library.l_next ? library.l_next->l_prev : last) = library.l_prev;
  remove_addresses(library);
  ++libraries.removed;
  announce(r_debug::RT_CONSISTENT);
}

}  // namespace bobbin::loader
