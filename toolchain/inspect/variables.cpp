#include "toolchain/inspect/variables.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <map>
#include <span>
#include <tuple>

#include "toolchain/support/error.h"

namespace bobbin::toolchain::inspect {
namespace {

// Local symbols follow the STT_FILE symbol of their source file. Global ones belong to none.
constexpr int kNoFile = 0;

struct Found {
  Symbol symbol;
  int file;
};

class Helpers {
 public:
  void note(const Symbol& symbol, int file) {
    for (const char* prefix : {"_ZTW", "_ZTH", "_ZGV", "__tls_guard"}) {
      if (!symbol.name.starts_with(prefix)) continue;
      names_.emplace(file, symbol.name);
      in_any_file_.insert(symbol.name);
    }
  }

  bool has(std::string_view prefix, const Found& variable) const {
    const std::string_view name = variable.symbol.name;
    // A variable of the global namespace has no mangled name, but its helpers do.
    const std::string helper = name.starts_with("_Z")
                                   ? fmt::format("{}{}", prefix, name.substr(2))
                                   : fmt::format("{}{}{}", prefix, name.size(), name);
    if (names_.contains({variable.file, helper})) return true;
    // The linker may have made either of the two local, if it was hidden.
    return !has_internal_linkage(name) && in_any_file_.contains(helper);
  }

  Initialisation initialisation(const Found& variable) const {
    const std::string_view name = variable.symbol.name;
    if (const auto symbol = owner_of_temporary(name)) {
      Found owner = variable;
      owner.symbol.name = *symbol;
      return initialisation(owner);
    }
    if (name.starts_with("_ZGV") || name == "__tls_guard") return Initialisation::kGuard;
    if (has("_ZGV", variable) || has("_ZTH", variable)) return Initialisation::kDynamic;
    if (name.starts_with("_ZZ") || !has_internal_linkage(name) ||
        !names_.contains({variable.file, "__tls_guard"})) {
      return Initialisation::kConstant;
    }
    // gcc gives such a variable no initialiser of its own, and may inline the wrapper away.
    return has("_ZTW", variable) ? Initialisation::kDynamic : Initialisation::kUnknown;
  }

 private:
  static bool has_internal_linkage(std::string_view name) {
    if (name.starts_with("_ZL") || name.starts_with("_ZZL") || name.contains("_GLOBAL__N_"))
      return true;
    // In a namespace, an L comes before the last part: _ZN2nsL1xE.
    std::size_t at = name.starts_with("_ZN") ? 3 : name.size();
    while (at < name.size() && std::isdigit(static_cast<unsigned char>(name[at])) != 0) {
      std::size_t length = 0;
      const char* text = std::from_chars(name.begin() + at, name.end(), length).ptr;
      at = static_cast<std::size_t>(text - name.begin()) + std::min(length, name.size());
    }
    return at < name.size() && name[at] == 'L';
  }

  std::set<std::pair<int, std::string_view>> names_;
  std::set<std::string_view> in_any_file_;
};

struct Section {
  std::string name;
  std::uint64_t alignment;
};

Section section_of(Elf* elf, const Symbol& symbol, const Module& module) {
  GElf_Shdr header;
  std::size_t names = 0;
  if (gelf_getshdr(elf_getscn(elf, symbol.section), &header) != nullptr &&
      elf_getshdrstrndx(elf, &names) == 0) {
    if (const char* name = elf_strptr(elf, names, header.sh_name)) {
      return {name, std::bit_floor(header.sh_addralign | 1)};
    }
  }
  return {symbol.st_value < module.image_size ? ".tdata" : ".tbss", module.block.align};
}

// The largest power of two that divides `number`, up to `most`.
std::uint64_t divisor(std::uint64_t number, std::uint64_t most) {
  return std::uint64_t{1} << std::countr_zero(number | most);
}

// ELF records alignment for sections only. A variable's address allows some, and its size, being a
// multiple of its type's, suggests some. It has the lesser, unless only `alignas` explains the
// padding before it, or the alignment of its section. Whichever we report, its address has it.
//
// `explained` is the strictest alignment in the sections after this one: a linker gives that to the
// first section too. Returns the same, with this section counted in.
std::uint64_t infer_alignments(std::span<Variable> variables, std::uint64_t base,
                               std::uint64_t most, std::uint64_t explained) {
  constexpr std::uint64_t kWidestScalar = 16;
  const auto allowed = [&](const Variable& one) { return divisor(base + one.offset, most); };
  std::uint64_t end = variables.front().offset;
  for (Variable& variable : variables) {
    variable.alignment = std::min(allowed(variable), divisor(variable.size, most));
    const std::uint64_t padding = variable.offset - std::min(end, variable.offset);
    if (padding >= variable.alignment && padding < allowed(variable)) {
      variable.alignment = allowed(variable);
    } else if (variable.alignment > kWidestScalar && variable.alignment < most) {
      variable.alignment = kWidestScalar;
    }
    explained = std::max(explained, variable.alignment);
    end = std::max(end, variable.offset + variable.size);
  }
  if (explained < most) variables.front().alignment = allowed(variables.front());
  return std::max(explained, most);
}

void add_alignments(std::vector<Variable>& variables, const std::vector<std::uint64_t>& limits,
                    const Module& module) {
  // In a stripped file, a variable without a name may be the explanation.
  std::uint64_t explained = module.stripped ? module.block.align : 1;
  for (std::size_t end = variables.size(), start = end; end != 0; end = start) {
    while (start != 0 && variables[start - 1].section == variables[end - 1].section) --start;
    explained =
        infer_alignments(std::span(variables).subspan(start, end - start), module.block.vaddr,
                         limits[start], module.kind == ElfKind::kObject ? 1 : explained);
  }
}

void add_models(std::vector<Variable>& variables, const Module& module) {
  std::map<std::string_view, Models> by_symbol;
  std::map<std::uint64_t, Models> by_offset;
  for (const Access& access : module.accesses) {
    (access.offset ? by_offset[*access.offset] : by_symbol[access.symbol]).insert(access.model);
  }
  for (Variable& variable : variables) {
    variable.models = by_symbol[variable.symbol];
    variable.models.insert(by_offset[variable.offset].begin(), by_offset[variable.offset].end());
    if (!variable.models.empty() || module.kind == ElfKind::kObject) continue;
    // These accesses leave no relocation of their own.
    if (module.is_program()) {
      variable.models = {AccessModel::kLocalExec};
    } else if (!module.exports.contains(variable.symbol)) {
      variable.models = by_symbol[""];
    }
  }
}

}  // namespace

std::vector<Variable> read_variables(Elf* elf, const SymbolTable& symbols, const Module& module) {
  std::vector<Found> found;
  Helpers helpers;
  int files = kNoFile;
  symbols.for_each([&](const Symbol& symbol) {
    if (symbol.type() == STT_FILE) ++files;
    if (!symbol.defined() || symbol.is_marker()) return;
    const int file = symbol.binding() == STB_LOCAL ? files : kNoFile;
    helpers.note(symbol, file);
    if (symbol.type() == STT_TLS) found.push_back({symbol, file});
  });
  const auto place = [](const Found& one) {
    return std::tie(one.symbol.section, one.symbol.st_value, one.symbol.name);
  };
  std::sort(found.begin(), found.end(), [&](auto& a, auto& b) { return place(a) < place(b); });
  // One variable may be there under several versions.
  const auto same = [&](auto& a, auto& b) { return place(a) == place(b); };
  found.erase(std::unique(found.begin(), found.end(), same), found.end());

  std::vector<Variable> variables;
  std::vector<std::uint64_t> section_alignments;
  for (const Found& one : found) {
    const Symbol& symbol = one.symbol;
    const std::uint64_t room = module.block.size;
    if (module.kind != ElfKind::kObject &&
        (symbol.st_value > room || symbol.st_size > room - symbol.st_value)) {
      fail("{}: is damaged: the variable {} lies outside its TLS segment", module.path.string(),
           printable(symbol.name));
    }
    const Section section = section_of(elf, symbol, module);
    section_alignments.push_back(section.alignment);
    variables.push_back({std::string(symbol.name), demangle(symbol.name), section.name,
                         symbol.st_value, symbol.st_size, 1, helpers.initialisation(one),
                         helpers.has("_ZTW", one)});
  }
  add_alignments(variables, section_alignments, module);
  add_models(variables, module);
  return variables;
}

}  // namespace bobbin::toolchain::inspect
