#include "rt/check/next.h"

#include "loader/lookup.h"
#include "loader/session.h"
#include "rt/kernel/fatal.h"

namespace bobbin::check {
namespace {

loader::Definition defined_in(loader::Library* const& library, const char* name) {
  return loader::lookup({{&library, 1}}, {elf::Name(name), nullptr, true, true});
}

}  // namespace

// Under a C program, libstdc++ comes with a plugin and is in no scope of ours.
void* next_definition(const char* name) {
  const loader::Session session;
  bool after_us = false;
  for (loader::Library* const& library : loader::libraries.loaded) {
    const bool candidate = after_us && library->resident;
    if (const loader::Definition found =
            candidate ? defined_in(library, name) : loader::Definition()) {
      return reinterpret_cast<void*>(found.address());
    }
    after_us |= library == loader::libraries.runtime;
  }
  kernel::fatal("no loaded library defines ", name);
}

bool is_replaced(const char* name) {
  const loader::Session session;
  for (loader::Library* const& library : loader::libraries.global) {
    if (library == loader::libraries.runtime || library->is_libstdcxx()) continue;
    if (library->batch == 0 && defined_in(library, name)) return true;
  }
  return false;
}

}  // namespace bobbin::check
