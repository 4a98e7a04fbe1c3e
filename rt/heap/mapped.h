// Large blocks are mappings of their own: they go back to the kernel as soon as they are freed, and
// grow by moving page tables rather than bytes. None of this takes a lock.
//
//   | padding, if aligned | size of the mapping | header | block ... |
#pragma once

#include <atomic>
#include <cstddef>

#include "rt/heap/chunks.h"

namespace bobbin::heap::mapped {

// A request this large is mapped unless an arena has room for it. A program that frees such a block
// tends to ask for another, and a chunk can be used again without page faults. So each free raises
// the threshold past its block, up to kLargestChunk.
inline constinit std::atomic<std::size_t> threshold = 128 * kKiB;
inline constinit std::atomic<bool> threshold_fixed = false;

inline constinit std::atomic<std::size_t> total_blocks = 0;
inline constinit std::atomic<std::size_t> total_bytes = 0;

// The block holds zeros. Null if there is no memory.
void* allocate(const Request& request);
void release(void* block);
std::size_t usable_size(void* block);

// The block, wherever it now is; or null, with the block unchanged.
void* resize(void* block, std::size_t size);

}  // namespace bobbin::heap::mapped
