// The loader's record of the program and of each shared library.
//
// A library goes through these states, and only ever forwards:
//
//   kLoaded > kConstructing > kReady > kFinalizing > kFinalized > unmapped
//
// Everything here is guarded by the loader's lock (session.h), unless it says otherwise. The lock
// is let go while a constructor or finaliser runs, so that is when others see the -ing states.
#pragma once

#include <link.h>

#include <atomic>
#include <string_view>

#include "loader/versions.h"
#include "rt/elf/relocations.h"
#include "rt/elf/symbols.h"
#include "rt/kernel/vector.h"
#include "rt/thread/thread.h"
#include "rt/tls/module.h"

namespace bobbin::loader {

using elf::Word;
using kernel::Vector;

// The library that the kernel maps into every process. It has no file.
inline constexpr const char* kVdsoName = "linux-vdso.so.1";

enum class State {
  kLoaded,
  kConstructing,
  kReady,
  kExited,  // finalised by exit, and never to be unmapped
  kFinalizing,
  kFinalized,
};

struct FileId {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;

  bool operator==(const FileId&) const = default;
};

// The functions that run when a library comes, or when it goes.
struct Hooks {
  elf::Slot single = {};  // DT_INIT or DT_FINI
  std::span<const elf::Slot> array;
};

// A handle from dlopen is the address of the link_map, which debuggers also read.
struct Library : link_map {
  // Reads the dynamic section and the tables that it names. `image` must be set.
  bool read_tables();

  const char* string_of(long tag) const {
    const elf::DynamicEntry* entry = dynamic.find(tag);
    return entry ? symbols.string(entry->d_un.d_val) : nullptr;
  }

  // A dying library cannot be opened, or bound to, again.
  bool dying() const { return state >= State::kFinalizing; }

  bool is_libstdcxx() const {
    return soname && std::string_view(soname).starts_with("libstdc++.so");
  }

  // For messages. The program's `l_name` is empty.
  const char* name() const;

  // The folder of its file, for $ORIGIN. Empty if that is unknown.
  std::string_view origin();

  Vector<char> names;  // holds `l_name` and the next two
  const char* requested_as = "";
  const char* absolute_path = "";
  const char* soname = nullptr;
  FileId file;

  Vector<elf::Segment> segments;  // a copy of the program headers, unless the kernel mapped them
  std::span<const elf::Segment> mapped_segments;
  elf::Extent mapping = {};  // what to unmap
  Word entry = 0;
  elf::Image image;
  elf::Dynamic dynamic;
  elf::SymbolTable symbols;
  elf::Relocations relocations;
  Versions versions;
  std::span<const elf::Slot> early_constructors;  // DT_PREINIT_ARRAY, which only a program has
  Hooks constructors;
  Hooks finalizers;

  tls::Module tls;
  bool needs_fixed_tls = false;
  Vector<tls::Index*> descriptor_arguments;
  Vector<const elf::Relocation*> unbound;  // calls that lead to a trap

  Vector<Library*> needs;  // DT_NEEDED
  Vector<Library*> uses;   // others that it is bound to
  // Both hold the library and all that it needs. They are built when first wanted, and then fixed.
  Vector<Library*> scope;     // breadth first: where its symbols are looked for
  Vector<Library*> order;     // dependencies first: how they are constructed
  Library* parent = nullptr;  // the one that asked for it, while that lasts
  Library* root = nullptr;    // the one that dlopen was loading, while that lasts
  std::uint64_t batch = 0;    // counts calls of dlopen; 0 for start-up
  std::uint64_t serial = 0;   // counts libraries, dependencies first

  State state = State::kLoaded;
  thread::Thread* worker = nullptr;  // runs its constructors or finalisers
  const void* closer = nullptr;      // the call of `collect` that has finalised it, until that ends
  bool deep_bind = false;
  bool symbolic = false;  // prefers its own definitions
  bool resident = false;  // never unloaded
  bool marked = false;    // scratch, for walks of the graph
  int wanted = 0;         // likewise
  std::size_t opens = 0;
  std::atomic<std::size_t> pins = 0;  // changes without the lock: see rt/thread/libraries.h
};

struct Libraries {
  Vector<Library*> loaded;  // in order of loading
  Vector<Library*> global;  // where every library's symbols are looked for first
  Library* program = nullptr;
  Library* runtime = nullptr;            // this very code
  Library* stub = nullptr;               // the interpreter, if that is not the runtime: see near.h
  std::atomic<std::uint64_t> added = 0;  // dl_iterate_phdr reads these two without the lock
  std::atomic<std::uint64_t> removed = 0;
};

inline constinit Libraries libraries;

// A record with only its names set, or null. The program's path is empty.
Library* create_library(std::string_view path, std::string_view requested_as);

// Frees all that a library holds: TLS, mapping and record. It must be in no list.
void destroy(Library& library);

}  // namespace bobbin::loader
