// Replaces operator new[] and the sized operator delete[] with ones that remember their last call.
// clang calls the sized form only with -fsized-deallocation.
#pragma once

#include <cstdlib>
#include <new>

struct Block {
  char* address;
  std::size_t size;  // Zero if the unsized operator was called.
};

inline Block last_allocated, last_freed;

[[gnu::noinline]] void* operator new[](std::size_t size) {
  last_allocated = {static_cast<char*>(std::malloc(size)), size};
  if (!last_allocated.address) throw std::bad_alloc();
  return last_allocated.address;
}

[[gnu::noinline]] void operator delete[](void* block, std::size_t size) noexcept {
  last_freed = {static_cast<char*>(block), size};
  std::free(block);
}

void operator delete[](void* block) noexcept { operator delete[](block, std::size_t{0}); }
