#include "toolchain/symbols/symbolizer.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <algorithm>

#include "toolchain/support/error.h"
#include "toolchain/symbols/symbol_table.h"

namespace bobbin::toolchain {
namespace {

// A return address lies after its call, and has its lowest bit set in Thumb code.
std::uint64_t within_call(std::uint64_t return_address) { return return_address - 2; }

// The last element that starts at or before the address.
template <class Element>
const Element* last_before(const std::vector<Element>& sorted, std::uint64_t address) {
  const auto after = std::partition_point(sorted.begin(), sorted.end(),
                                          [&](const Element& one) { return one.start <= address; });
  return after == sorted.begin() ? nullptr : &*(after - 1);
}

void sort_by_start(auto& elements) {
  std::stable_sort(elements.begin(), elements.end(),
                   [](const auto& a, const auto& b) { return a.start < b.start; });
}

const char* find_variable(Dwarf_Die& scope, const SourceLine& where) {
  Dwarf_Die entry;
  for (int end = dwarf_child(&scope, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
    int line = 0;
    if (dwarf_tag(&entry) != DW_TAG_variable) {
      if (const char* name = find_variable(entry, where)) return name;
    } else if (dwarf_decl_line(&entry, &line) == 0 && line == where.line &&
               !dwarf_hasattr_integrate(&entry, DW_AT_artificial)) {
      const char* file = dwarf_decl_file(&entry);
      if (file != nullptr && where.file == file) return dwarf_diename(&entry);
    }
  }
  return nullptr;
}

}  // namespace

std::string SourceLine::text() const {
  return line == 0 ? "" : fmt::format("{}:{}", fs::path(file).filename().string(), line);
}

Symbolizer::Symbolizer(const fs::path& path) : dwarf_(nullptr, dwarf_end) {
  try {
    file_.emplace(path);
  } catch (const Error&) {
    return;
  }
  read_symbols();
  dwarf_.reset(dwarf_begin_elf(file_->handle(), DWARF_C_READ, nullptr));
  if (dwarf_) read_units();
}

void Symbolizer::read_symbols() {
  SymbolTable table = SymbolTable::of_section(file_->handle(), SHT_SYMTAB);
  if (table.empty()) table = SymbolTable::of_section(file_->handle(), SHT_DYNSYM);
  table.for_each([&](const Symbol& symbol) {
    if (!symbol.defined() || symbol.st_size == 0) return;
    auto& extents = symbol.type() == STT_TLS ? tls_symbols_ : symbols_;
    extents.push_back({symbol.st_value, symbol.st_size, symbol.name});
  });
  sort_by_start(symbols_);
  sort_by_start(tls_symbols_);
}

// libdw's own index needs .debug_aranges, which clang does not write.
void Symbolizer::read_units() {
  Dwarf_CU* unit = nullptr;
  Dwarf_Die root;
  while (dwarf_get_units(dwarf_.get(), unit, &unit, nullptr, nullptr, &root, nullptr) == 0) {
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (std::ptrdiff_t at = 0; (at = dwarf_ranges(&root, at, &base, &start, &end)) > 0;) {
      if (start < end) units_.push_back({start, end, dwarf_dieoffset(&root)});
    }
  }
  sort_by_start(units_);
}

std::string Symbolizer::name_in(const std::vector<Extent>& extents, std::uint64_t address) {
  const Extent* found = last_before(extents, address);
  return found != nullptr && address - found->start < found->size ? demangle(found->name) : "";
}

std::string Symbolizer::name_at(std::uint64_t address) const { return name_in(symbols_, address); }

std::string Symbolizer::tls_name_at(std::uint64_t offset) const {
  return name_in(tls_symbols_, offset);
}

const Symbolizer::Unit* Symbolizer::unit_at(std::uint64_t address) const {
  const Unit* found = last_before(units_, address);
  return found != nullptr && address < found->end ? found : nullptr;
}

SourceLine Symbolizer::line_at(std::uint64_t address) const {
  const Unit* unit = unit_at(address);
  Dwarf_Die root;
  if (unit == nullptr || dwarf_offdie(dwarf_.get(), unit->offset, &root) == nullptr) return {};
  Dwarf_Line* row = dwarf_getsrc_die(&root, address);
  const char* file = dwarf_linesrc(row, nullptr, nullptr);
  int line = 0;
  if (file == nullptr || dwarf_lineno(row, &line) != 0) return {};
  return {file, line};
}

SourceLine Symbolizer::line_of_call(std::uint64_t return_address) const {
  return line_at(within_call(return_address));
}

std::string Symbolizer::variable_declared_at_call(std::uint64_t return_address) const {
  const SourceLine where = line_of_call(return_address);
  if (where.line == 0) return "";
  Dwarf_Die root;
  dwarf_offdie(dwarf_.get(), unit_at(within_call(return_address))->offset, &root);
  const char* name = find_variable(root, where);
  return name != nullptr ? name : "";
}

}  // namespace bobbin::toolchain
