// The symbols of an ELF file, and their names as a programmer wrote them.
#pragma once

#include <gelf.h>

#include <optional>
#include <string>
#include <string_view>

namespace bobbin::toolchain {

// A name that is not a mangled C++ one comes back as it is.
std::string demangle(std::string_view name);

// A temporary may live as long as the variable that it initialises, as the array of an
// initializer_list does. Given such a temporary's symbol, returns the variable's.
std::optional<std::string> owner_of_temporary(std::string_view symbol);

struct Symbol : GElf_Sym {
  std::string_view name;  // without a version; it lives as long as the ELF handle

  int type() const { return GELF_ST_TYPE(st_info); }
  int binding() const { return GELF_ST_BIND(st_info); }
  bool defined() const { return st_shndx != SHN_UNDEF; }
  // A label that the assembler or the linker made up, such as an anchor or a mapping symbol.
  bool is_marker() const;

  std::size_t section = 0;  // st_shndx, also where that field is too narrow for it
};

class SymbolTable {
 public:
  SymbolTable() = default;
  SymbolTable(Elf_Data* symbols, const Elf_Data* strings, Elf_Data* wide_sections = nullptr);

  // The first section of this type (SHT_SYMTAB or SHT_DYNSYM); empty if there is none.
  static SymbolTable of_section(Elf* elf, Elf64_Word type);

  bool empty() const { return !at(0); }
  // Nothing past the end.
  std::optional<Symbol> at(std::size_t index) const;
  // Nothing if the offset is outside the string table.
  std::optional<std::string_view> string_at(std::size_t offset) const;

  void for_each(auto visit) const {
    for (std::size_t index = 1; const auto symbol = at(index); ++index) visit(*symbol);
  }

 private:
  Elf_Data* symbols_ = nullptr;
  Elf_Data* wide_sections_ = nullptr;
  std::string_view strings_;
};

// Calls `visit(section, header)` for each section.
void for_each_section(Elf* elf, auto visit) {
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) != nullptr) visit(section, header);
  }
}

}  // namespace bobbin::toolchain
