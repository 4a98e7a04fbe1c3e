#include "toolchain/symbols/symbol_table.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "toolchain/support/text.h"

namespace bobbin::toolchain {

std::string demangle(std::string_view name) {
  std::string mangled(name);
  // The demangler also reads types, and would turn a C variable named `i` into "int".
  if (!name.starts_with("_Z")) return mangled;
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
  // libstdc++ tags whatever has a std::string in its type.
  return text ? replace_all(text.get(), "[abi:cxx11]", "") : mangled;
}

bool Symbol::is_marker() const {
  return st_size == 0 && (name.empty() || name.starts_with('$') || name.starts_with(".L") ||
                          name == "_TLS_MODULE_BASE_");
}

SymbolTable::SymbolTable(Elf_Data* symbols, const Elf_Data* strings, Elf_Data* wide_sections)
    : symbols_(symbols), wide_sections_(wide_sections) {
  if (strings != nullptr && strings->d_buf != nullptr) {
    strings_ = {static_cast<const char*>(strings->d_buf), strings->d_size};
  }
}

SymbolTable SymbolTable::of_section(Elf* elf, Elf64_Word type) {
  Elf_Data* symbols = nullptr;
  Elf_Data* strings = nullptr;
  Elf_Data* wide_sections = nullptr;
  for_each_section(elf, [&](Elf_Scn* section, const GElf_Shdr& header) {
    if (header.sh_type == type && symbols == nullptr) {
      symbols = elf_getdata(section, nullptr);
      strings = elf_getdata(elf_getscn(elf, header.sh_link), nullptr);
    } else if (header.sh_type == SHT_SYMTAB_SHNDX && type == SHT_SYMTAB) {
      wide_sections = elf_getdata(section, nullptr);
    }
  });
  return {symbols, strings, wide_sections};
}

std::optional<Symbol> SymbolTable::at(std::size_t index) const {
  Symbol symbol{};
  Elf32_Word wide = 0;
  if (!gelf_getsymshndx(symbols_, wide_sections_, static_cast<int>(index), &symbol, &wide)) {
    return std::nullopt;
  }
  symbol.section = symbol.st_shndx == SHN_XINDEX ? wide : symbol.st_shndx;
  symbol.name = string_at(symbol.st_name).value_or("");
  symbol.name = symbol.name.substr(0, symbol.name.find('@'));
  return symbol;
}

std::optional<std::string_view> SymbolTable::string_at(std::size_t offset) const {
  const std::size_t end = strings_.find('\0', offset);
  if (end == std::string_view::npos) return std::nullopt;
  return strings_.substr(offset, end - offset);
}

}  // namespace bobbin::toolchain
