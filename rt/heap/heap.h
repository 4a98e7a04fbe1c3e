// The heap behind malloc. Read block.h first.
//
//   thread cache  <-- batches -->  slabs  -->  chunks  -->  regions  -->  kernel
//                                  \________ an arena ________/
//
// The two paths that matter most are here, so that they are compiled into malloc and free.
#pragma once

#include <cstddef>

#include "rt/heap/block.h"
#include "rt/heap/thread_cache.h"

namespace bobbin::heap {

// Each function that allocates returns null and sets errno if there is no memory. The others leave
// errno alone. Whatever takes a block aborts if it evidently is not one in use.
void* allocate_uncached(std::size_t size);
void release_uncached(void* block);

[[gnu::always_inline]] inline void* allocate(std::size_t size) {
  if (size <= kLargestSmall) [[likely]] {
    if (void* block = thread_cache.pop(class_for(size))) return block;
  }
  return allocate_uncached(size);
}

[[gnu::always_inline]] inline void release(void* block) {
  if (!block) return;
  const std::size_t size_class = header_of(block).size_class();
  if (size_class >= kClasses) [[unlikely]] {
    return release_uncached(block);
  }
  thread_cache.push(block, size_class);
}

void* allocate_zeroed(std::size_t size);

// `alignment` is a power of two.
void* allocate_aligned(std::size_t alignment, std::size_t size);

// On failure the block is unchanged.
void* reallocate(void* block, std::size_t size);

std::size_t usable_size(void* block);

// Gives back all the memory and address space that it can. Returns whether there was any.
bool trim();

}  // namespace bobbin::heap
