// Reads a linked file as a loader does, through its program headers, so that a file without
// sections still tells what it needs and which access models it uses.
#pragma once

#include <vector>

#include "toolchain/inspect/module.h"
#include "toolchain/symbols/symbol_table.h"

namespace bobbin::toolchain::inspect {

// Fills in the module's accesses, and what it needs and exports. Returns its dynamic symbols.
SymbolTable read_dynamic_segment(Elf* elf, Module& module);

std::vector<GElf_Phdr> segments_of(Elf* elf, Elf64_Word type);

inline std::uint32_t type_of(const GElf_Rela& relocation) {
  return static_cast<std::uint32_t>(GELF_R_TYPE(relocation.r_info));
}

// Visits a table of either format. An entry without an addend gets zero.
void for_each_relocation(Elf_Data* table, auto visit) {
  if (table == nullptr) return;
  GElf_Rela full;
  GElf_Rel brief;
  if (table->d_type == ELF_T_RELA) {
    for (int index = 0; gelf_getrela(table, index, &full) != nullptr; ++index) visit(full);
  } else {
    for (int index = 0; gelf_getrel(table, index, &brief) != nullptr; ++index) {
      visit(GElf_Rela{brief.r_offset, brief.r_info, 0});
    }
  }
}

}  // namespace bobbin::toolchain::inspect
