// Each thread keeps a list of free blocks for each size class. The usual malloc pops one and the
// usual free pushes one: no lock, no atomic operation, and no test of whether the cache is set up,
// since a cache of zeros is both empty and full.
//
// A list's limit starts at nothing and rises by one each time the list runs empty or full. So a
// thread that allocates little holds little, and a busy one visits its arena once in many calls.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rt/heap/block.h"

namespace bobbin::heap {

class Arena;

class ThreadCache {
 public:
  // Null if the list is empty.
  void* pop(std::size_t size_class) {
    Stack& stack = stacks_[size_class];
    FreeBlock* block = stack.top;
    if (!block) [[unlikely]] {
      return nullptr;
    }
    stack.top = block->next;
    ++stack.room;
    header_of(block).tag = small_tag(size_class);
    return block;
  }

  void push(void* block, std::size_t size_class) {
    if (stacks_[size_class].room == 0) [[unlikely]] {
      return make_room_and_push(block, size_class);
    }
    push_with_room(block, size_class);
  }

  // Fills an empty list halfway, if there is memory.
  void refill(std::size_t size_class, Arena& arena);

  // Returns every block to its arena, and starts afresh.
  void flush();

 private:
  struct Stack {
    FreeBlock* top;
    std::uint32_t room;
    std::uint32_t limit;
  };

  void push_with_room(void* block, std::size_t size_class) {
    Stack& stack = stacks_[size_class];
    header_of(block).tag = Tag::kFreed;
    static_cast<FreeBlock*>(block)->next = stack.top;
    stack.top = static_cast<FreeBlock*>(block);
    --stack.room;
  }

  void make_room_and_push(void* block, std::size_t size_class);
  void raise_limit(std::size_t size_class);
  void spill(std::size_t size_class, std::uint32_t count);

  bool used_ = false;
  Stack stacks_[kClasses] = {};
};

inline constinit thread_local ThreadCache thread_cache;

}  // namespace bobbin::heap
