// A library's full symbol table, from its file. A destructor is registered with an address but no
// size, and only the symbol table can say how far the object reaches.
#pragma once

#include <span>

#include "loader/library.h"
#include "rt/check/shadow.h"

namespace bobbin::check {

const char* path_of(const loader::Library& library);

struct Symbol {
  bool thread_local_storage;
  Word value;  // an address in the file, or an offset in the TLS block
  Word size;
  const char* name;
};

class Symbols {
 public:
  // Read when first wanted. Empty unless the library was built for checking and is not stripped.
  // Needs no lock, but the library must stay loaded.
  static const Symbols& of(const loader::Library& library);

  // Hands over the table of a library that is being unloaded. The caller releases it.
  static Symbols take(const loader::Library& library);
  void release();

  const Symbol* containing(bool thread_local_storage, Word value) const;

  // All the names of one place.
  std::span<const Symbol> starting_at(bool thread_local_storage, Word value) const;

  // The variable with this name that comes from the same source file as `neighbour`, or is global.
  const Symbol* variable_named(const char* name, const Symbol& neighbour) const;

  // Whether no other symbol begins before `end`.
  bool is_alone_until(const Symbol& symbol, Word end) const;

  bool empty() const { return symbols_.empty(); }

 private:
  void read(const loader::Library& library);

  kernel::Vector<elf::Symbol> table_;  // in the file's order
  kernel::Vector<char> names_;
  kernel::Vector<Symbol> symbols_;  // by place
};

// A variable of a loaded library.
struct Variable {
  const loader::Library* library = nullptr;
  const Symbol* symbol = nullptr;
  Word start = 0;
};

// The static variable, or the thread_local of `area`, that contains an address. Its library is set
// even if the symbol is unknown.
Variable variable_at(Word address, const tls::Area& area);

}  // namespace bobbin::check
