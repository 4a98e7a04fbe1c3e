// Each thread keeps a list of free blocks for each size class. The usual malloc pops one and the
// usual free pushes one: no lock, no atomic operation, and no test of whether the cache is set up,
// since a cache of zeros is both empty and full.
//
// A list's limit starts at nothing and rises by one each time the list runs empty or full. So a
// thread that allocates little holds little, and a busy one visits its arena once in many calls.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rt/base/rarely.h"
#include "rt/heap/block.h"

namespace bobbin::heap {

class Arena;

class ThreadCache {
 public:
  // Null if the list is empty.
  void* pop(std::size_t size_class) {
    FreeBlock* block = tops_[size_class];
    if (rarely(!block)) return nullptr;
    tops_[size_class] = block->next;
    ++room_[size_class];
    header_of(block).tag = small_tag(size_class);
    return block;
  }

  void push(void* block, std::size_t size_class) {
    header_of(block).tag = Tag::kFreed;
    static_cast<FreeBlock*>(block)->next = tops_[size_class];
    tops_[size_class] = static_cast<FreeBlock*>(block);
    if (rarely(--room_[size_class] < 0)) make_room(size_class);
  }

  // Fills an empty list halfway, if there is memory.
  void refill(std::size_t size_class, Arena& arena);

  // Returns every block to its arena, and starts afresh.
  void flush();

 private:
  void make_room(std::size_t size_class);
  void raise_limit(std::size_t size_class);
  void spill(std::size_t size_class, FreeBlock*& list, int count);

  // An array for each field, since a processor scales an index by the size of a word for free.
  std::int32_t room_[kClasses] = {};
  FreeBlock* tops_[kClasses] = {};
  std::uint8_t limits_[kClasses] = {};
  bool used_ = false;
};

inline constinit thread_local ThreadCache thread_cache;

}  // namespace bobbin::heap
