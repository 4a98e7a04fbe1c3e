#include "rt/heap/slabs.h"

#include <algorithm>
#include <new>

namespace bobbin::heap {
namespace {

// A class starts with tiny slabs, so that a small program's blocks share a few pages.
constexpr std::size_t kSmallestSlab = 256;
constexpr std::size_t kLargestSlab = 16 * kKiB;

}  // namespace

Slabs::Slab* Slabs::create(std::size_t size_class, std::size_t wanted, Chunks& chunks,
                           std::uint8_t arena) {
  Shelf& shelf = shelves_[size_class];
  const std::size_t extent = class_extent(size_class);
  const std::size_t capacity =
      std::clamp(std::max(wanted, shelf.blocks / 4), kSmallestSlab / extent, kLargestSlab / extent);
  const Request request = {kFirstBlock - kHeaderSize + capacity * extent};
  void* memory = chunks.allocate(request).block;
  if (!memory && chunks.grow(request, arena)) memory = chunks.allocate(request).block;
  if (!memory) return nullptr;
  auto* slab = new (memory) Slab{{}, nullptr, nullptr, static_cast<std::uint16_t>(capacity), 0, 0};
  shelf.with_room.push_back(*slab);
  shelf.blocks += capacity;
  return slab;
}

void Slabs::destroy(Slab& slab, std::size_t size_class, Chunks& chunks) {
  shelves_[size_class].with_room.remove(slab);
  shelves_[size_class].blocks -= slab.capacity;
  chunks.release(&slab);
}

Batch Slabs::take(std::size_t size_class, std::size_t wanted, Chunks& chunks, std::uint8_t arena) {
  Shelf& shelf = shelves_[size_class];
  const std::size_t extent = class_extent(size_class);
  Batch batch;
  FreeBlock** tail = &batch.first;
  const auto append = [&](FreeBlock* first, FreeBlock* last) {
    *tail = first;
    tail = &last->next;
  };

  while (batch.count < wanted) {
    Slab* slab = shelf.with_room.first();
    if (!slab && batch.count == 0) slab = create(size_class, wanted, chunks, arena);
    if (!slab) break;

    std::size_t count = wanted - batch.count;
    if (const auto returned = static_cast<std::size_t>(slab->cut - slab->out); returned == 0) {
      count = std::min<std::size_t>(count, slab->capacity - slab->cut);
      for (std::size_t i = 0; i < count; ++i) {
        const std::size_t offset = kFirstBlock + slab->cut++ * extent;
        auto* block = reinterpret_cast<FreeBlock*>(reinterpret_cast<std::byte*>(slab) + offset);
        header_of(block) = {static_cast<std::uint32_t>(offset), Tag::kFreed, arena, {}};
        append(block, block);
      }
    } else {
      // A list that is taken whole need not be walked, which would miss the processor's cache.
      FreeBlock* last = slab->last_returned;
      if (count < returned) {
        last = slab->returned;
        for (std::size_t i = 1; i < count; ++i) last = last->next;
      }
      count = std::min(count, returned);
      append(slab->returned, last);
      slab->returned = last->next;
    }
    batch.count += count;
    slab->out = static_cast<std::uint16_t>(slab->out + count);
    if (slab->out == slab->capacity) shelf.with_room.remove(*slab);
  }
  *tail = nullptr;
  return batch;
}

std::size_t Slabs::free_bytes() const {
  std::size_t total = 0;
  for (std::size_t size_class = 0; size_class < kClasses; ++size_class) {
    for (const Slab& slab : shelves_[size_class].with_room) {
      total += static_cast<std::size_t>(slab.capacity - slab.out) * class_extent(size_class);
    }
  }
  return total;
}

}  // namespace bobbin::heap
