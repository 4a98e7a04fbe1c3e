// dlopen, dlclose and dlsym. Several of them depend on who calls, which the return address tells.
#include <dlfcn.h>

#include "loader/address_map.h"
#include "loader/batch.h"
#include "loader/dlerror.h"
#include "loader/error.h"
#include "loader/introspection.h"
#include "loader/lookup.h"
#include "loader/open.h"
#include "loader/session.h"
#include "loader/unload.h"
#include "rt/base/export.h"
#include "rt/kernel/auxv.h"

namespace bobbin::loader {
namespace {

Library& caller_at(const void* code) {
  Library* library = library_at(code);
  return library ? *library : *libraries.program;
}

bool may_change(const Session& session, const char* function) {
  return !session.nested() ||
         fail(function, " was called from an ifunc resolver, or interrupted the loader");
}

// The libraries after the caller, in the scope that it was loaded into.
Scope scope_after(const Library& caller) {
  const Library& root = caller.root ? *caller.root : caller;
  std::span<Library* const> rest = caller.batch == 0 ? libraries.global : root.scope;
  while (!rest.empty() && rest.front() != &caller) rest = rest.subspan(1);
  return {rest.subspan(rest.empty() ? 0 : 1)};
}

void* address_for_caller(Definition found) {
  // For a TLS symbol, that is the calling thread's copy.
  if (found.type() == STT_TLS) {
    return thread::Thread::current().dtv[found.library->tls.id] + found.symbol->st_value;
  }
  const bool ifunc = found.type() == STT_GNU_IFUNC && found.symbol->st_shndx != SHN_UNDEF;
  return reinterpret_cast<void*>(ifunc ? arch::call_resolver(found.address(), kernel::platform)
                                       : found.address());
}

void* find_symbol(void* handle, const char* name, const char* version, const void* code) {
  const Session session;
  const bool by_caller = handle == RTLD_DEFAULT || handle == RTLD_NEXT;
  Library* library = by_caller ? &caller_at(code) : library_of(handle);
  if (!library || (!library->root && !session.nested() && !build_scope(*library))) {
    return report_error();
  }
  Scope scope = {library == libraries.program ? libraries.global : library->scope};
  if (by_caller) scope = handle == RTLD_NEXT ? scope_after(*library) : Scope::of(*library);

  const Definition found = lookup(scope, {elf::Name(name), version, true});
  if (!found) {
    fail(library->name(), ": undefined symbol: ", name, version ? ", version " : "",
         version ? version : "");
    return report_error();
  }
  // The caller has no handle for what RTLD_DEFAULT finds, and a unique symbol may be another's.
  const bool unique = elf::binding_of(*found.symbol) == STB_GNU_UNIQUE;
  if ((handle == RTLD_DEFAULT || unique) && !record_use(*library, *found.library)) {
    return report_error();
  }
  clear_error();
  return address_for_caller(found);
}

}  // namespace

BOBBIN_EXPORT void* dlopen(const char* name, int flags) noexcept {
  const Session session;
  Library* library = nullptr;
  if ((flags & RTLD_BINDING_MASK) == 0) {
    fail(name ? name : "", ": invalid mode for dlopen(): Invalid argument");
  } else if (!name || *name == '\0') {
    library = libraries.program;
    ++library->opens;
  } else if (may_change(session, "dlopen")) {
    library = open(name, flags, caller_at(__builtin_return_address(0)));
  }
  if (!library) return report_error();
  clear_error();
  return static_cast<link_map*>(library);
}

BOBBIN_EXPORT int dlclose(void* handle) noexcept {
  const Session session;
  Library* library = library_of(handle);
  const bool open = library && (library->opens != 0 || library->batch == 0 || library->resident ||
                                fail(library->name(), ": shared object not open"));
  if (!open || !may_change(session, "dlclose")) {
    report_error();
    return -1;
  }
  if (library->opens != 0 && --library->opens == 0) collect();
  clear_error();
  return 0;
}

BOBBIN_EXPORT void* dlsym(void* handle, const char* name) noexcept {
  return find_symbol(handle, name, nullptr, __builtin_return_address(0));
}

BOBBIN_EXPORT void* dlvsym(void* handle, const char* name, const char* version) noexcept {
  return find_symbol(handle, name, version, __builtin_return_address(0));
}

}  // namespace bobbin::loader
