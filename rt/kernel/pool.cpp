// Small blocks are rounded up to a power of two, cut from chunks, and kept on a list per size when
// freed. Large blocks are mappings of their own.
#include "rt/kernel/pool.h"

#include <bit>

#include "rt/base/align.h"
#include "rt/base/export.h"
#include "rt/kernel/locks.h"
#include "rt/kernel/memory.h"

namespace bobbin::kernel {
namespace {

constexpr std::size_t kSmallest = 16;
constexpr std::size_t kLargest = 16 * kKiB;
constexpr std::size_t kChunkSize = 64 * kKiB;

struct FreeBlock {
  FreeBlock* next;
};

constinit FreeBlock* free_lists[std::bit_width(kLargest)] = {};

// Most programs need no more than this, and so make no system call.
BOBBIN_SPARSE alignas(kSmallest) constinit std::byte first_chunk[2 * kLargest];
constinit std::byte* chunk = nullptr;  // null stands for first_chunk
constinit std::size_t chunk_used = 0;

std::size_t rounded(std::size_t size) { return size < kSmallest ? kSmallest : std::bit_ceil(size); }
FreeBlock*& free_list(std::size_t size) { return free_lists[std::countr_zero(size)]; }

void* cut(std::size_t size) {
  if (chunk_used + size > (chunk ? kChunkSize : sizeof first_chunk)) {
    std::byte* fresh = map(kChunkSize);
    if (!fresh) return nullptr;
    chunk = fresh;
    chunk_used = 0;
  }
  chunk_used += size;
  return (chunk ? chunk : first_chunk) + chunk_used - size;
}

}  // namespace

void* allocate(std::size_t size) {
  if (size > kLargest) return map(size);
  const Locked locked(locks.pool);
  FreeBlock*& list = free_list(rounded(size));
  FreeBlock* block = list;
  if (!block) return cut(rounded(size));
  list = block->next;
  return __builtin_memset(block, 0, size);
}

void deallocate(void* block, std::size_t size) {
  if (!block) return;
  if (size > kLargest) return unmap(block, size);
  const Locked locked(locks.pool);
  FreeBlock*& list = free_list(rounded(size));
  list = new (block) FreeBlock{list};
}

}  // namespace bobbin::kernel
