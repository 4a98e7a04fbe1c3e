#include "loader/versions.h"

namespace bobbin::loader {
namespace {

using elf::Word;

// Visits a chain of records in which each gives the distance to the next, or 0. The records are the
// same for 32 and 64 bits. There cannot be more of them than there are indices.
template <class Record>
bool walk(const elf::Image& image, Word vaddr, Elf32_Word Record::* next, std::size_t& budget,
          auto visit) {
  while (budget-- > 0) {
    const std::span<const Record> record = image.from<Record>(vaddr);
    if (record.empty() || !visit(record.front(), vaddr)) return false;
    if (record.front().*next == 0) return true;
    vaddr += record.front().*next;
  }
  return false;
}

}  // namespace

bool Versions::read(const elf::Image& image, const elf::Dynamic& dynamic,
                    const elf::SymbolTable& symbols) {
  if (dynamic[DT_VERSYM] == 0) return true;
  entries_ = image.from<std::uint16_t>(dynamic[DT_VERSYM]);
  std::size_t budget = kHidden;

  const auto define = [&](const Elf32_Verdef& definition, Word vaddr) {
    const auto names = image.from<Elf32_Verdaux>(vaddr + definition.vd_aux);
    return !names.empty() &&
           add(definition.vd_ndx, {symbols.string(names.front().vda_name), nullptr, true});
  };
  const auto need_from = [&](const Elf32_Verneed& file, Word vaddr) {
    const auto need = [&](const Elf32_Vernaux& version, Word /*vaddr*/) {
      const char* from = version.vna_flags & VER_FLG_WEAK ? nullptr : symbols.string(file.vn_file);
      return add(version.vna_other, {symbols.string(version.vna_name), from, false});
    };
    return walk(image, vaddr + file.vn_aux, &Elf32_Vernaux::vna_next, budget, need);
  };

  const Word defined = dynamic[DT_VERDEF];
  const Word needed = dynamic[DT_VERNEED];
  return !entries_.empty() &&
         (needed == 0 || walk(image, needed, &Elf32_Verneed::vn_next, budget, need_from)) &&
         (defined == 0 || walk(image, defined, &Elf32_Verdef::vd_next, budget, define));
}

bool Versions::add(std::size_t index, Version version) {
  index &= kHidden - 1U;
  if (index >= versions_.size() && !versions_.resize(index + 1)) return false;
  versions_[index] = version;
  return true;
}

bool Versions::satisfies(const char* name) const {
  bool versioned = false;
  for (const Version& version : versions_) {
    if (version.defined && __builtin_strcmp(version.name, name) == 0) return true;
    versioned |= version.defined;
  }
  return !versioned;
}

}  // namespace bobbin::loader
