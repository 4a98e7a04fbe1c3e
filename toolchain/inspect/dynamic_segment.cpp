#include "toolchain/inspect/dynamic_segment.h"

#include <map>

#include "toolchain/support/error.h"

namespace bobbin::toolchain::inspect {
namespace {

class Reader {
 public:
  Reader(Elf* elf, Module& module)
      : elf_(elf), module_(module), target_(*module.target), loads_(segments_of(elf, PT_LOAD)) {}

  SymbolTable read(const GElf_Phdr& segment) {
    Elf_Data* entries = table("dynamic segment", segment.p_vaddr, segment.p_filesz, ELF_T_DYN);
    std::vector<std::uint64_t> needed;
    GElf_Dyn entry;
    for (int at = 0; gelf_getdyn(entries, at, &entry) != nullptr && entry.d_tag != DT_NULL; ++at) {
      const std::uint64_t value = entry.d_un.d_val;
      tags_[entry.d_tag] = value;
      if (entry.d_tag == DT_NEEDED) needed.push_back(value);
      module_.has_tls_shortcut |= arch::announces_tls_shortcut(target_, entry.d_tag, value);
    }
    symbols_ = {table("symbol table", tags_[DT_SYMTAB], symbol_table_size(), ELF_T_SYM),
                table("string table", tags_[DT_STRTAB], tags_[DT_STRSZ], ELF_T_BYTE)};

    for (const std::uint64_t offset : needed) module_.needed.push_back(string_at(offset));
    if (tags_.contains(DT_SONAME)) module_.soname = string_at(tags_[DT_SONAME]);
    if (tags_.contains(DT_RPATH)) module_.rpath = string_at(tags_[DT_RPATH]);
    if (tags_.contains(DT_RUNPATH)) module_.runpath = string_at(tags_[DT_RUNPATH]);
    symbols_.for_each([&](const Symbol& symbol) {
      if (symbol.type() != STT_TLS || !symbol.defined() || symbol.binding() == STB_LOCAL) return;
      module_.exports.emplace(symbol.name);
      if (symbol.binding() == STB_GNU_UNIQUE) module_.unique_exports.emplace(symbol.name);
    });

    read_accesses(DT_REL, DT_RELSZ, ELF_T_REL);
    read_accesses(DT_RELA, DT_RELASZ, ELF_T_RELA);
    read_accesses(DT_JMPREL, DT_PLTRELSZ, tags_[DT_PLTREL] == DT_REL ? ELF_T_REL : ELF_T_RELA);
    return symbols_;
  }

 private:
  [[noreturn]] void damaged(std::string_view what) const {
    fail("{}: is damaged: {}", module_.path.string(), what);
  }

  // Where in the file the bytes at a link-time address are.
  std::optional<std::uint64_t> file_offset(std::uint64_t address, std::uint64_t size) const {
    for (const GElf_Phdr& load : loads_) {
      const std::uint64_t skip = address - load.p_vaddr;
      if (skip < load.p_filesz && size <= load.p_filesz - skip) return load.p_offset + skip;
    }
    return std::nullopt;
  }

  Elf_Data* table(std::string_view what, std::uint64_t address, std::uint64_t size, Elf_Type type) {
    if (size == 0) return nullptr;
    const auto offset = file_offset(address, size);
    if (!offset) damaged(fmt::format("its {} lies outside the file", what));
    return elf_getdata_rawchunk(elf_, static_cast<std::int64_t>(*offset), size, type);
  }

  std::string string_at(std::uint64_t offset) const {
    const auto text = symbols_.string_at(offset);
    if (!text) damaged("a name lies outside its string table");
    return std::string(*text);
  }

  // No tag gives it. Without a section to say, the table ends where the next one starts.
  std::uint64_t symbol_table_size() {
    std::uint64_t size = 0;
    for_each_section(elf_, [&](Elf_Scn*, const GElf_Shdr& header) {
      if (header.sh_type == SHT_DYNSYM) size = header.sh_size;
    });
    if (size != 0) return size;
    const std::uint64_t start = tags_[DT_SYMTAB];
    for (const int tag : {DT_STRTAB, DT_HASH, DT_GNU_HASH, DT_VERSYM, DT_VERDEF, DT_VERNEED}) {
      if (tags_[tag] > start && (size == 0 || tags_[tag] - start < size)) size = tags_[tag] - start;
    }
    return size;
  }

  // What the linker left in a word that the loader will complete.
  std::uint64_t word_at(std::uint64_t address) const {
    const auto size = static_cast<std::size_t>(target_.bits / 8);
    const auto offset = file_offset(address, size);
    if (!offset) return 0;
    std::uint64_t wide = 0;
    std::uint32_t narrow = 0;
    Elf_Data from{elf_rawfile(elf_, nullptr) + *offset, ELF_T_ADDR, EV_CURRENT, size, 0, 1};
    Elf_Data to = from;
    to.d_buf = size == sizeof wide ? static_cast<void*>(&wide) : &narrow;
    gelf_xlatetom(elf_, &to, &from, target_.big_endian ? ELFDATA2MSB : ELFDATA2LSB);
    return wide | narrow;
  }

  void read_accesses(int address_tag, int size_tag, Elf_Type type) {
    Elf_Data* relocations = table("relocation table", tags_[address_tag], tags_[size_tag], type);
    for_each_relocation(relocations, [&](const GElf_Rela& relocation) {
      const auto model = model_of(type_of(relocation));
      if (!model) return;
      const auto symbol = symbols_.at(GELF_R_SYM(relocation.r_info));
      if (!symbol) damaged("a relocation names a symbol that does not exist");
      if (symbol->name.empty()) return module_.accesses.push_back(own_access(*model, relocation));
      const bool bound = symbol->defined() && (symbol->binding() == STB_LOCAL ||
                                               GELF_ST_VISIBILITY(symbol->st_other) != STV_DEFAULT);
      module_.accesses.push_back(bound ? Access{*model, "", symbol->st_value}
                                       : Access{*model, std::string(symbol->name)});
    });
  }

  std::optional<AccessModel> model_of(std::uint32_t type) const {
    switch (target_.classify(type)) {
      case arch::Relocation::kTpOffset:
      case arch::Relocation::kNegatedTpOffset:
        return AccessModel::kInitialExec;
      case arch::Relocation::kTlsModule:
        return AccessModel::kGeneralDynamic;
      case arch::Relocation::kTlsDescriptor:
        return AccessModel::kDescriptor;
      case arch::Relocation::kUnknown:  // some linkers leave local-exec code for the loader to
                                        // patch
        return arch::model_of_code(target_, type);
      default:
        return std::nullopt;
    }
  }

  // A relocation without a symbol is for the module's own block.
  Access own_access(AccessModel model, const GElf_Rela& relocation) const {
    if (model == AccessModel::kGeneralDynamic) {
      // The word after the module id is the variable's offset, or zero to get the whole block.
      const std::uint64_t word = word_at(relocation.r_offset + std::uint64_t(target_.bits / 8));
      if (word == 0) return {AccessModel::kLocalDynamic};
      return {model, "", word + static_cast<std::uint64_t>(target_.tls.dtv_bias)};
    }
    if (target_.explicit_addends) return {model, "", relocation.r_addend};
    if (model == AccessModel::kInitialExec) return {model, "", word_at(relocation.r_offset)};
    return {model};
  }

  Elf* elf_;
  Module& module_;
  const Target& target_;
  std::vector<GElf_Phdr> loads_;
  std::map<std::int64_t, std::uint64_t> tags_;
  SymbolTable symbols_;
};

}  // namespace

std::vector<GElf_Phdr> segments_of(Elf* elf, Elf64_Word type) {
  std::vector<GElf_Phdr> found;
  GElf_Phdr segment;
  for (int index = 0; gelf_getphdr(elf, index, &segment) != nullptr; ++index) {
    if (segment.p_type == type) found.push_back(segment);
  }
  return found;
}

SymbolTable read_dynamic_segment(Elf* elf, Module& module) {
  const std::vector<GElf_Phdr> segments = segments_of(elf, PT_DYNAMIC);
  if (segments.empty() || segments.back().p_filesz == 0) return {};
  return Reader(elf, module).read(segments.back());
}

}  // namespace bobbin::toolchain::inspect
