#include "rt/elf/vdso.h"

#include "rt/elf/symbols.h"
#include "rt/kernel/auxv.h"

namespace bobbin::elf {

void* find_in_vdso(const char* name) {
  const std::uintptr_t header = kernel::auxiliary(AT_SYSINFO_EHDR);
  if (header == 0 || *name == '\0') return nullptr;
  const elf::Image image = elf::Image::at(*reinterpret_cast<const elf::Header*>(header));
  elf::SymbolTable symbols;
  if (!symbols.read(image, elf::Dynamic(image))) return nullptr;
  const std::size_t index = symbols.find(elf::Name(name));
  if (index == 0) return nullptr;
  return reinterpret_cast<void*>(image.bias + symbols.symbol(index)->st_value);
}

}  // namespace bobbin::elf
