// What the driver needs to know of an ELF file of any target, read with libelf.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "toolchain/driver/target.h"
#include "toolchain/support/files.h"

struct Elf;

namespace bobbin::toolchain {

enum class ElfKind { kDynamicProgram, kStaticProgram, kLibrary, kObject };

struct DynamicSymbol {
  std::string name;
  bool defined;
  bool function;
};

class ElfFile {
 public:
  // Throws an Error that says what the file is instead: a folder, empty, a script, cut short, or
  // for a machine that Bobbin does not know.
  explicit ElfFile(const fs::path& path);

  // Whether `path` is a regular file that starts like an ELF file. Never throws.
  static bool looks_like_one(const fs::path& path);

  Elf* handle() const { return elf_.get(); }
  const Target& target() const { return *target_; }
  ElfKind kind() const { return kind_; }
  const std::string& interpreter() const { return interpreter_; }
  // Whether glibc's start-up code was linked in: it leaves a note that gives the oldest kernel.
  bool has_glibc_start() const { return has_glibc_start_; }

  std::vector<DynamicSymbol> dynamic_symbols() const;

 private:
  void read_segments(const fs::path& path);

  Descriptor file_;
  std::unique_ptr<Elf, int (*)(Elf*)> elf_;
  const Target* target_ = nullptr;
  ElfKind kind_ = ElfKind::kObject;
  std::string interpreter_;
  bool has_glibc_start_ = false;
};

// The names that the members of an archive define.
Strings archive_symbols(const fs::path& path);

}  // namespace bobbin::toolchain
