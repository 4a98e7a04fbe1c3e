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
    for (const std::span<Library* const> part : {first, second}) {
      for (Library* library : part) {
        if (visit(*library)) return true;
      }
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

// The definition for a relocation of `library`, whose symbol index must be valid.
Definition resolve(Library& library, const Scope& scope, const elf::Relocation& relocation);

// Notes that `user` now points into `used`, which must stay as long as it does.
bool record_use(Library& user, Library& used);

}  // namespace bobbin::loader
