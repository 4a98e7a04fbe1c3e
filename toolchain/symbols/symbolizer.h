// From an address in one ELF file to a name and a source line.
//
// Addresses are the file's own: subtract the load bias from one seen at run time. Every answer is
// empty where the file does not tell, as when it is stripped, was built without -g, or is gone.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/driver/elf_file.h"

struct Dwarf;

namespace bobbin::toolchain {

struct SourceLine {
  std::string file{};
  int line = 0;

  // "main.cpp:12", without the folder; empty if the line is unknown.
  std::string text() const;
};

// Some systems leave the debug information in these. Their lines would hide the program's own.
bool is_compilers_library(const fs::path& path);

class Symbolizer {
 public:
  explicit Symbolizer(const fs::path& path);

  // The demangled function or variable that contains the address.
  std::string name_at(std::uint64_t address) const;
  // The demangled thread-local variable at this offset in the file's TLS block.
  std::string tls_name_at(std::uint64_t offset) const;

  SourceLine line_at(std::uint64_t address) const;
  // The line of the call that returns to this address.
  SourceLine line_of_call(std::uint64_t return_address) const;
  // Where the static variable at this address, or the thread-local one at this offset, is declared.
  SourceLine declaration_at(std::uint64_t address) const;
  SourceLine tls_declaration_at(std::uint64_t offset) const;
  // The static or thread-local variable that is declared on that line.
  std::string variable_declared_at(const SourceLine& where) const;

  // Null if there is none to use, which libdw's functions take as a failure.
  Dwarf* dwarf() const { return dwarf_.get(); }

 private:
  struct Extent {
    std::uint64_t start;
    std::uint64_t size;
    std::string_view name;
  };
  struct Unit {
    std::uint64_t start;
    std::uint64_t end;
    std::uint64_t offset;  // of its first entry in .debug_info
  };

  struct Declarations {
    std::map<std::uint64_t, SourceLine> by_address;
    std::map<std::uint64_t, SourceLine> by_tls_offset;
    std::map<std::pair<std::string, int>, std::string> names_by_line;
  };

  // Read at the first need, since that takes a walk through all debugging information.
  const Declarations& declarations() const;
  static std::string name_in(const std::vector<Extent>& extents, std::uint64_t address);
  void read_symbols();
  void read_units();
  const Unit* unit_at(std::uint64_t address) const;

  std::optional<ElfFile> file_;
  std::unique_ptr<Dwarf, int (*)(Dwarf*)> dwarf_;
  // Each is sorted by start.
  std::vector<Extent> symbols_;
  std::vector<Extent> tls_symbols_;
  std::vector<Unit> units_;
  mutable std::optional<Declarations> declarations_;
};

}  // namespace bobbin::toolchain
