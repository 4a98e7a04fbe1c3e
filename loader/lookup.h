// Which definition does a name mean? The first in a list of libraries, the *scope*: the program,
// what it needs and what was opened with RTLD_GLOBAL, and then the libraries of the same dlopen
// call.
#pragma once

#include <span>

#include "loader/library.h"

namespace bobbin::loader {

struct Definition {
  Library* library = nullptr;
  const elf::Symbol* symbol = nullptr;

  explicit operator bool() const { return library != nullptr; }
  int type() const { return elf::type_of(*symbol); }
  Word address() const {
    return (symbol->st_shndx == SHN_ABS ? 0 : library->image.bias) + symbol->st_value;
  }
};

struct Scope {
  static Scope of(const Library& library);

  // Calls `visit` with each library until it returns true, and returns whether it did.
  bool any_of(auto visit) const {
    for (Library* library : first) {
      if (visit(*library)) return true;
    }
    for (Library* library : second) {
      if (visit(*library)) return true;
    }
    return false;
  }

  std::span<Library* const> first;
  std::span<Library* const> second = {};
};

struct Query {
  elf::Name name;
  const char* version = nullptr;
  // Without a version, dlsym wants the current definition, but a relocation the oldest: its library
  // was linked before there were versions.
  bool newest = false;
  // A program without PIE uses a PLT entry of its own as a function's address, and all must agree
  // on that address. The call that the entry makes must not find the entry again.
  bool for_call = false;
  const Library* skip = nullptr;
};

Definition lookup(const Scope& scope, const Query& query);

// Most of a large library's relocations name symbols that it defines itself. The hash that it
// stores for one usually shows that no earlier library has the name, without reading the name at
// all.
inline bool surely_binds_to_itself(const Library& library, const Scope& scope, std::size_t index,
                                   const elf::Symbol& symbol) {
  const std::uint32_t* hash = library.symbols.stored_hash(index);
  if (!hash || (library.batch != 0 && elf::is_unique(symbol))) return false;
  const Library* reached = nullptr;
  scope.any_of([&](const Library& other) {
    reached = &other;
    return &other == &library || other.symbols.may_hold_stored(*hash);
  });
  return reached == &library;
}

// The definition for a relocation of `library`, whose symbol index must be valid.
Definition resolve(Library& library, const Scope& scope, const elf::Relocation& relocation);

// Notes that `user` now points into `used`, which must stay as long as it does.
bool record_use(Library& user, Library& used);

}  // namespace bobbin::loader
