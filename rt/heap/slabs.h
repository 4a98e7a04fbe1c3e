// A *slab* is a chunk divided into small blocks of one class. Its blocks need no splitting or
// merging, so they can be handed to a thread's cache in whole lists. The slab itself is freed when
// its last block comes back.
//
// The caller holds the arena's lock.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rt/base/list.h"
#include "rt/heap/block.h"
#include "rt/heap/chunks.h"

namespace bobbin::heap {

struct Batch {
  FreeBlock* first = nullptr;
  std::size_t count = 0;
};

class Slabs {
 public:
  // Up to `wanted` blocks; none if there is no memory.
  Batch take(std::size_t size_class, std::size_t wanted, Chunks& chunks, std::uint8_t arena);

  void put(FreeBlock* block, std::size_t size_class, Chunks& chunks) {
    auto& slab =
        *reinterpret_cast<Slab*>(reinterpret_cast<std::byte*>(block) - header_of(block).length);
    if (slab.out == slab.capacity) shelves_[size_class].with_room.push_back(slab);
    if (!slab.returned) slab.last_returned = block;
    block->next = slab.returned;
    slab.returned = block;
    if (--slab.out == 0) destroy(slab, size_class, chunks);
  }

  std::size_t free_bytes() const;

 private:
  struct Slab {
    Links<Slab> links;
    FreeBlock* returned;
    FreeBlock* last_returned;
    std::uint16_t capacity;
    std::uint16_t cut;  // blocks are cut as they are needed, so that later pages stay untouched
    std::uint16_t out;  // in use, or in a cache
  };

  struct Shelf {
    List<Slab, &Slab::links> with_room;
    std::size_t blocks = 0;  // in all its slabs, full ones too
  };

  Slab* create(std::size_t size_class, std::size_t wanted, Chunks& chunks, std::uint8_t arena);
  void destroy(Slab& slab, std::size_t size_class, Chunks& chunks);

  static constexpr std::size_t kFirstBlock = align_up(sizeof(Slab) + kHeaderSize, kAlignment);

  Shelf shelves_[kClasses];
};

}  // namespace bobbin::heap
