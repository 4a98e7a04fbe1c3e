#include "toolchain/symbols/symbolizer.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <algorithm>
#include <span>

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

void for_each_unit(Dwarf* dwarf, auto visit) {
  Dwarf_CU* unit = nullptr;
  Dwarf_Die root;
  while (dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) == 0) visit(root);
}

void for_each_variable(Dwarf_Die& scope, const auto& visit) {
  Dwarf_Die entry;
  for (int end = dwarf_child(&scope, &entry); end == 0; end = dwarf_siblingof(&entry, &entry)) {
    if (dwarf_tag(&entry) == DW_TAG_variable) visit(entry);
    for_each_variable(entry, visit);
  }
}

// The expression that gives a variable's place; empty unless there is just one.
std::span<const Dwarf_Op> location_of(Dwarf_Die& variable) {
  Dwarf_Attribute attribute;
  Dwarf_Op* steps = nullptr;
  std::size_t count = 0;
  if (dwarf_getlocation(dwarf_attr(&variable, DW_AT_location, &attribute), &steps, &count) != 0) {
    return {};
  }
  return {steps, count};
}

SourceLine look_up(const std::map<std::uint64_t, SourceLine>& lines, std::uint64_t key) {
  const auto found = lines.find(key);
  return found != lines.end() ? found->second : SourceLine{};
}

}  // namespace

std::string SourceLine::text() const {
  return line == 0 ? "" : fmt::format("{}:{}", fs::path(file).filename().string(), line);
}

bool is_compilers_library(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with("libstdc++.so") || name.starts_with("libgcc_s.so");
}

Symbolizer::Symbolizer(const fs::path& path) : dwarf_(nullptr, dwarf_end) {
  try {
    file_.emplace(path);
  } catch (const Error&) {
    return;
  }
  read_symbols();
  if (is_compilers_library(path)) return;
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
  for_each_unit(dwarf_.get(), [&](Dwarf_Die& root) {
    Dwarf_Addr base = 0;
    Dwarf_Addr start = 0;
    Dwarf_Addr end = 0;
    for (std::ptrdiff_t at = 0; (at = dwarf_ranges(&root, at, &base, &start, &end)) > 0;) {
      if (start < end) units_.push_back({start, end, dwarf_dieoffset(&root)});
    }
  });
  sort_by_start(units_);
}

std::string Symbolizer::name_in(const std::vector<Extent>& extents, std::uint64_t address) {
  const Extent* found = last_before(extents, address);
  if (found == nullptr || address - found->start >= found->size) return "";
  return replace_all(demangle(found->name), "(anonymous namespace)::", "");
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

const Symbolizer::Declarations& Symbolizer::declarations() const {
  if (declarations_) return *declarations_;
  Declarations& all = declarations_.emplace();
  const auto note = [&](Dwarf_Die& variable) {
    const std::span<const Dwarf_Op> place = location_of(variable);
    const std::uint8_t last = place.empty() ? 0 : place.back().atom;
    const bool is_tls = last == DW_OP_form_tls_address || last == DW_OP_GNU_push_tls_address;
    // For some targets, gcc gives a thread-local variable no place at all.
    if (!is_tls && last != DW_OP_addr && dwarf_hasattr(&variable, DW_AT_location)) return;
    const char* file = dwarf_decl_file(&variable);
    const char* name = dwarf_diename(&variable);
    int line = 0;
    if (file == nullptr || name == nullptr || dwarf_decl_line(&variable, &line) != 0) return;
    all.names_by_line.try_emplace({file, line}, name);
    if (place.empty()) return;
    (is_tls ? all.by_tls_offset : all.by_address)[place.front().number] = {file, line};
  };
  for_each_unit(dwarf_.get(), [&](Dwarf_Die& root) { for_each_variable(root, note); });
  return all;
}

SourceLine Symbolizer::declaration_at(std::uint64_t address) const {
  return look_up(declarations().by_address, address);
}

SourceLine Symbolizer::tls_declaration_at(std::uint64_t offset) const {
  return look_up(declarations().by_tls_offset, offset);
}

std::string Symbolizer::variable_declared_at(const SourceLine& where) const {
  const auto found = declarations().names_by_line.find({where.file, where.line});
  return found != declarations().names_by_line.end() ? found->second : "";
}

}  // namespace bobbin::toolchain
