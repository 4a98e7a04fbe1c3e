#include "rt/heap/heap.h"

#include <algorithm>
#include <cstdint>

#include "rt/heap/arena.h"
#include "rt/heap/mapped.h"
#include "rt/kernel/errno.h"
#include "rt/kernel/fatal.h"
#include "rt/kernel/memory.h"

namespace bobbin::heap {
namespace {

// A difference of two pointers into a block must fit a ptrdiff_t. Below this, no sum overflows.
constexpr std::size_t kLargestRequest = PTRDIFF_MAX - kMiB;

// No amount of tidying makes room for this much.
constexpr std::uint64_t kHopeless = std::uint64_t{1} << 40;

[[noreturn, gnu::cold]] void reject(void* block, std::string_view function) {
  const bool freed = header_of(block).tag == Tag::kFreed || header_of(block).tag == Tag::kParked;
  kernel::fatal(function, freed ? ": the block has already been freed"
                                : ": not a block from malloc, or the bytes before it are damaged");
}

Allocation allocate_in(Arena& arena, const Request& request) {
  if (request.size <= kLargestSmall && request.alignment == kAlignment) {
    const std::size_t size_class = class_for(request.size);
    thread_cache.refill(size_class, arena);
    return {thread_cache.pop(size_class), request.size};
  }
  const std::size_t room = request.size + request.alignment;
  if (room <= kLargestChunk) {
    const kernel::Locked locked(arena);
    if (const Allocation found = arena.chunks.allocate(request); found.block) return found;
    if (room <= mapped::threshold.load(std::memory_order_relaxed)) {
      const bool grown = arena.chunks.grow(request, arena.number());
      return grown ? arena.chunks.allocate(request) : Allocation();
    }
  }
  return {mapped::allocate(request), 0};
}

// The kernel has refused. Another arena may have room, or address space may be lying idle.
[[gnu::cold]] Allocation allocate_when_short(const Request& request) {
  if (std::uint64_t{request.size} + request.alignment >= kHopeless) return {};
  trim();
  do {
    for (Arena& arena : Arena::all()) {
      if (const Allocation found = allocate_in(arena, request); found.block) return found;
    }
  } while (kernel::reclaim_address_space(request.size + request.alignment));
  return {};
}

// A small request comes here only when its list in the thread's cache is empty.
Allocation serve(const Request& request) {
  Allocation found;
  if (request.size <= kLargestRequest && request.alignment <= kLargestRequest - request.size) {
    found = allocate_in(Arena::mine(), request);
    if (!found.block) found = allocate_when_short(request);
  }
  if (!found.block) kernel::fail(ENOMEM);
  return found;
}

std::size_t checked_size(void* block, std::string_view function) {
  const Header& header = header_of(block);
  if (header.size_class() < kClasses) return class_extent(header.size_class()) - kHeaderSize;
  if (header.tag == Tag::kChunk) return header.length - kHeaderSize;
  if (header.tag == Tag::kMapped) return mapped::usable_size(block);
  reject(block, function);
}

// Null if the block has to be copied.
void* resize(void* block, std::size_t usable, std::size_t size) {
  const Tag tag = header_of(block).tag;
  if (size > kLargestRequest) return nullptr;
  if (tag == Tag::kMapped) return size > kLargestSmall ? mapped::resize(block, size) : nullptr;

  // Not worth any work: a small block that stays half full, or a chunk that stays nearly full.
  const std::size_t slack = tag == Tag::kChunk ? usable / 8 : usable / 2 + kAlignment;
  if (size <= usable && usable - size <= slack) return block;
  if (tag != Tag::kChunk || size > kLargestChunk) return nullptr;
  Arena& arena = Arena::of(block);
  const kernel::Locked locked(arena);
  return arena.chunks.resize(block, size) ? block : nullptr;
}

// A block that has grown will probably grow again, and a large one that grows in leaps, soon.
std::size_t expected_growth(std::size_t old_size, std::size_t size) {
  if (size <= old_size) return 1;
  return size >= 64 * kKiB && size - old_size >= old_size / 4 ? 32 : 2;
}

}  // namespace

void* allocate_uncached(std::size_t size) { return serve({size}).block; }

void release_uncached(void* block) {
  const Tag tag = header_of(block).tag;
  if (tag == Tag::kMapped) return mapped::release(block);
  if (tag != Tag::kChunk) reject(block, "free");
  Arena& arena = Arena::of(block);
  const kernel::Locked locked(arena);
  arena.chunks.release(block);
}

void* allocate_zeroed(std::size_t size) {
  const Allocation found = size <= kLargestSmall ? Allocation{allocate(size), size} : serve({size});
  return found.block ? __builtin_memset(found.block, 0, std::min(size, found.stale)) : nullptr;
}

void* allocate_aligned(std::size_t alignment, std::size_t size) {
  return alignment <= kAlignment ? allocate(size) : serve({size, alignment}).block;
}

void* reallocate(void* block, std::size_t size) {
  const std::size_t usable = checked_size(block, "realloc");
  if (void* resized = resize(block, usable, size)) return resized;

  // A small block cannot grow where it lies, so one that grows in tiny steps takes a longer one.
  const bool growing = size > usable;
  if (growing && usable <= kLargestSmall) size = std::max(size, usable + usable / 4);
  void* moved = size <= kLargestSmall
                    ? allocate(size)
                    : serve({size, kAlignment, expected_growth(usable, size)}).block;
  if (!moved) {
    if (!growing) return block;
    // Address space has been reclaimed meanwhile: too little for a copy may do for growth.
    return resize(block, usable, size);
  }
  __builtin_memcpy(moved, block, std::min(size, usable));
  release(block);
  return moved;
}

std::size_t usable_size(void* block) { return checked_size(block, "malloc_usable_size"); }

bool trim() {
  thread_cache.flush();
  bool any = false;
  for (Arena& arena : Arena::all()) {
    const kernel::Locked locked(arena);
    any |= arena.chunks.trim();
  }
  return any;
}

}  // namespace bobbin::heap
