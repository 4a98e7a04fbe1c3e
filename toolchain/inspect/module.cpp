#include "toolchain/inspect/module.h"

#include <algorithm>
#include <array>

#include "toolchain/inspect/dynamic_segment.h"
#include "toolchain/inspect/variables.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain::inspect {
namespace {

// ElfFile has checked the segments. libelf would take missing section headers for none at all.
void check_sections(Elf* elf, const fs::path& path) {
  std::size_t file_size = 0;
  elf_rawfile(elf, &file_size);
  const auto inside = [&](std::uint64_t offset, std::uint64_t size) {
    return offset <= file_size && size <= file_size - offset;
  };
  GElf_Ehdr file;
  gelf_getehdr(elf, &file);
  const std::size_t table_size = gelf_fsize(elf, ELF_T_SHDR, file.e_shnum, EV_CURRENT);
  if (!inside(file.e_shoff, table_size)) {
    fail("{}: is cut short or damaged: its section headers lie outside the file", path.string());
  }
  for_each_section(elf, [&](Elf_Scn* section, const GElf_Shdr& header) {
    if (header.sh_type != SHT_NOBITS && !inside(header.sh_offset, header.sh_size)) {
      fail("{}: is cut short or damaged: section {} lies outside the file", path.string(),
           elf_ndxscn(section));
    }
  });
}

void read_block(Elf* elf, Module& module) {
  // No address space has room for more, and below this no sum of blocks overflows.
  const std::uint64_t limit = std::uint64_t{1} << (module.target->bits == 64 ? 40 : 31);
  for (const GElf_Phdr& segment : segments_of(elf, PT_TLS)) {
    if (segment.p_memsz > limit || segment.p_align > limit) {
      fail("{}: is damaged: its TLS segment claims {} bytes, aligned to {}", module.path.string(),
           segment.p_memsz, segment.p_align);
    }
    module.block = {segment.p_vaddr, segment.p_memsz, std::max<std::size_t>(segment.p_align, 1)};
    module.image_size = segment.p_filesz;
  }
}

// In an object file, each access still carries the relocation that the compiler gave it.
void read_code_accesses(Elf* elf, const SymbolTable& symbols, Module& module) {
  for_each_section(elf, [&](Elf_Scn* section, const GElf_Shdr& header) {
    GElf_Shdr patched;
    if ((header.sh_type != SHT_REL && header.sh_type != SHT_RELA) ||
        gelf_getshdr(elf_getscn(elf, header.sh_info), &patched) == nullptr ||
        (patched.sh_flags & SHF_ALLOC) == 0) {  // debugging information refers to variables too
      return;
    }
    for_each_relocation(elf_getdata(section, nullptr), [&](const GElf_Rela& relocation) {
      const auto model = arch::model_of_code(*module.target, type_of(relocation));
      const auto symbol = model ? symbols.at(GELF_R_SYM(relocation.r_info)) : std::nullopt;
      if (!symbol) return;
      module.accesses.push_back({*model, symbol->is_marker() ? "" : std::string(symbol->name)});
    });
  });
}

}  // namespace

std::string_view name_of(AccessModel model) {
  constexpr std::array kNames{"local-exec", "initial-exec", "local-dynamic", "general-dynamic",
                              "descriptor"};
  return kNames.at(static_cast<std::size_t>(model));
}

Strings names_of(const Models& models) {
  Strings names;
  for (const AccessModel model : models) names.emplace_back(name_of(model));
  return names;
}

std::string_view name_of(Initialisation initialisation) {
  constexpr std::array kNames{"constant", "dynamic", "guard", "unknown"};
  return kNames.at(static_cast<std::size_t>(initialisation));
}

Module::Module(const fs::path& file) : path(file) {
  const ElfFile elf(file);
  check_sections(elf.handle(), path);
  target = &elf.target();
  kind = elf.kind();
  linked_to_bobbin = kind == ElfKind::kStaticProgram ? !elf.has_glibc_start()
                                                     : elf.interpreter().ends_with("libbobbin.so");
  SymbolTable symbols = SymbolTable::of_section(elf.handle(), SHT_SYMTAB);
  stripped = symbols.empty();
  if (kind == ElfKind::kObject) {
    read_code_accesses(elf.handle(), symbols, *this);
  } else {
    read_block(elf.handle(), *this);
    const SymbolTable exported = read_dynamic_segment(elf.handle(), *this);
    if (stripped) symbols = exported;
  }
  // libc.so.6 can be run, and is a library all the same.
  if (kind == ElfKind::kDynamicProgram && soname.contains(".so")) kind = ElfKind::kLibrary;
  variables = read_variables(elf.handle(), symbols, *this);
}

Models Module::models() const {
  Models all;
  if (is_program() && has_block()) all.insert(AccessModel::kLocalExec);
  for (const Access& access : accesses) all.insert(access.model);
  return all;
}

}  // namespace bobbin::toolchain::inspect
