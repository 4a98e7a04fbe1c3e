#include "rt/tls/module.h"

#include "rt/kernel/memory.h"
#include "rt/kernel/pool.h"

namespace bobbin::tls {
namespace {

// A block in its own memory is aligned by hand, and preceded by the address that was allocated.
std::size_t allocation_size(Segment segment) {
  return sizeof(void*) + segment.align - 1 + segment.size;
}

std::byte* allocate_block(Segment segment) {
  void* memory = kernel::allocate(allocation_size(segment));
  if (!memory) return nullptr;
  auto* block = reinterpret_cast<std::byte*>(segment.first_start(address(memory) + sizeof memory));
  __builtin_memcpy(block - sizeof memory, &memory, sizeof memory);
  return block;
}

}  // namespace

Module Module::of(const elf::Image& image) {
  const elf::Segment* tls = image.find(PT_TLS);
  if (!tls) return {};
  return {{tls->p_vaddr, tls->p_memsz, tls->p_align == 0 ? 1 : tls->p_align},
          {reinterpret_cast<const std::byte*>(image.bias + tls->p_vaddr), tls->p_filesz}};
}

bool Module::initialize_in(Area& area) const {
  std::byte*& block = area.dtv[id];
  if (block) {
    kernel::wipe(block + initial_image.size(), segment.size - initial_image.size());
  } else {
    block = has_fixed_offset() ? area.tp() + offset : allocate_block(segment);
    if (!block) return false;
  }
  __builtin_memcpy(block, initial_image.data(), initial_image.size());
  return true;
}

void Module::free_block(std::byte* block) const {
  void* memory = nullptr;
  __builtin_memcpy(&memory, block - sizeof memory, sizeof memory);
  kernel::deallocate(memory, allocation_size(segment));
}

void Module::remove_from(Area& area) const {
  std::byte*& block = area.dtv[id];
  if (!block) return;
  if (has_fixed_offset()) {
    kernel::wipe(block, segment.size);
  } else {
    free_block(block);
  }
  block = nullptr;
}

}  // namespace bobbin::tls
