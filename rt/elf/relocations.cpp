#include "rt/elf/relocations.h"

#include <linux/mman.h>

#include "rt/kernel/memory.h"

namespace bobbin::elf {

Relocations relocate_self(const Image& self) {
  Relocations relocations;
  relocations.read(self, Dynamic(self));
  relocations.all_packed([&](Word vaddr) {
    Slot::at(self.bias + vaddr).value += self.bias;
    return true;
  });
  for (const Relocation& relocation : relocations.data) {
    if (relocation.kind() != arch::Relocation::kRelative) continue;
    Slot& slot = Slot::at(self.bias + relocation.vaddr);
    slot.value = self.bias + addend_of(relocation, slot);
  }
  return relocations;
}

bool protect_relro(const Image& image) {
  const Segment* relro = image.find(PT_GNU_RELRO);
  if (!relro) return true;
  const Word start = align_down(image.bias + relro->p_vaddr, kernel::page_size);
  const Word end = align_down(image.bias + relro->p_vaddr + relro->p_memsz, kernel::page_size);
  return start >= end || kernel::protect(reinterpret_cast<void*>(start), end - start, PROT_READ);
}

}  // namespace bobbin::elf
