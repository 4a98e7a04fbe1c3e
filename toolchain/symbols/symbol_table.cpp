#include "toolchain/symbols/symbol_table.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "toolchain/support/text.h"

namespace bobbin::toolchain {
namespace {

std::optional<std::string> demangled_by_library(const std::string& name) {
  // The demangler also reads types, and would turn a C variable named `i` into "int".
  if (!name.starts_with("_Z")) return std::nullopt;
  const std::unique_ptr<char, void (*)(void*)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  if (!text) return std::nullopt;
  // libstdc++ tags whatever has a std::string in its type.
  return replace_all(text.get(), "[abi:cxx11]", "");
}

}  // namespace

std::string demangle(std::string_view name) {
  // libstdc++ 12 does not know these.
  if (const auto owner = owner_of_temporary(name)) return "temporary of " + demangle(*owner);
  return demangled_by_library(std::string(name)).value_or(std::string(name));
}

// The symbol is _ZGR, the variable's name, a serial number from the second temporary on, and _.
std::optional<std::string> owner_of_temporary(std::string_view symbol) {
  constexpr std::size_t kMostDigits = 3;
  if (!symbol.starts_with("_ZGR") || !symbol.ends_with('_')) return std::nullopt;
  std::string name = "_Z" + std::string(symbol.substr(4, symbol.size() - 5));
  // Only the demangler can tell where the name ends. A local's may end in _ and a digit, which the
  // demangler runs together with the number, so the shortest reading is the right one.
  std::optional<std::string> owner;
  for (std::size_t digits = 0; digits <= kMostDigits && !name.empty(); ++digits, name.pop_back()) {
    if (owner && name.ends_with('_')) break;
    if (demangled_by_library(name)) owner = name;
  }
  return owner;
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
