// What one ELF file says about thread-local storage, before anything is known of its neighbours.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "arch/inspection.h"
#include "rt/tls/layout.h"
#include "toolchain/driver/elf_file.h"

namespace bobbin::toolchain::inspect {

using arch::AccessModel;
using Models = std::set<AccessModel>;

// "local-exec" and so on.
std::string_view name_of(AccessModel model);
Strings names_of(const Models& models);

enum class Initialisation {
  kConstant,  // copied from the image, or zero
  kDynamic,   // code runs at first use, behind a guard
  kGuard,     // this is such a guard
  kUnknown,   // its source file has a guard, and no symbol says which variables that is for
};
std::string_view name_of(Initialisation initialisation);

struct Variable {
  std::string symbol;
  std::string name;  // demangled
  std::string section;
  std::uint64_t offset = 0;  // in the module's block; in an object file, in the section
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  Initialisation initialisation = Initialisation::kConstant;
  bool has_wrapper = false;
  Models models{};
};

// A relocation that reaches a thread-local variable.
struct Access {
  AccessModel model;
  std::string symbol{};                   // empty if the linker bound it within the module
  std::optional<std::uint64_t> offset{};  // then, where known, the place in the block
};

struct Module {
  // Throws an Error that names the file and what is wrong with it.
  explicit Module(const fs::path& file);

  std::string name() const { return soname.empty() ? path.filename().string() : soname; }
  bool has_block() const { return block.size != 0; }
  bool is_program() const {
    return kind == ElfKind::kDynamicProgram || kind == ElfKind::kStaticProgram;
  }
  Models models() const;

  fs::path path;
  const Target* target = nullptr;
  ElfKind kind = ElfKind::kObject;
  bool linked_to_bobbin = false;
  bool stripped = false;  // only exported variables are known

  tls::Segment block;
  std::uint64_t image_size = 0;  // .tdata; the rest of the block is .tbss
  std::vector<Variable> variables;
  std::vector<Access> accesses;  // in the order in which a loader meets them

  // For finding libraries and binding symbols.
  std::string soname;
  Strings needed;
  std::string rpath;
  std::optional<std::string> runpath;
  std::set<std::string> exports;  // its thread-local ones
  std::set<std::string> unique_exports;
  bool has_tls_shortcut = false;  // see arch::announces_tls_shortcut
};

}  // namespace bobbin::toolchain::inspect
