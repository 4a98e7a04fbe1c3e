#include "rt/heap/thread_cache.h"

#include "rt/base/services.h"
#include "rt/heap/arena.h"

namespace bobbin::heap {

void ThreadCache::raise_limit(std::size_t size_class) {
  Stack& stack = stacks_[size_class];
  if (stack.limit == cache_limit(size_class)) return;
  ++stack.limit;
  ++stack.room;
  used_ = true;
}

void ThreadCache::refill(std::size_t size_class, Arena& arena) {
  raise_limit(size_class);
  Stack& stack = stacks_[size_class];
  const kernel::Locked locked(arena);
  const Batch batch =
      arena.slabs.take(size_class, (stack.limit + 1) / 2, arena.chunks, arena.number());
  stack.top = batch.first;
  stack.room -= static_cast<std::uint32_t>(batch.count);
}

void ThreadCache::spill(std::size_t size_class, std::uint32_t count) {
  Stack& stack = stacks_[size_class];
  FreeBlock* block = stack.top;
  stack.room += count;
  while (count != 0) {
    Arena& arena = Arena::of(block);
    const kernel::Locked locked(arena);
    do {
      FreeBlock* next = block->next;
      arena.slabs.put(block, size_class, arena.chunks);
      block = next;
    } while (--count != 0 && &Arena::of(block) == &arena);
  }
  stack.top = block;
}

void ThreadCache::make_room_and_push(void* block, std::size_t size_class) {
  spill(size_class, stacks_[size_class].limit / 2);
  raise_limit(size_class);
  push_with_room(block, size_class);
}

void ThreadCache::flush() {
  if (!used_) return;
  for (std::size_t size_class = 0; size_class < kClasses; ++size_class) {
    Stack& stack = stacks_[size_class];
    if (stack.top) spill(size_class, stack.limit - stack.room);
    stack = {};
  }
  used_ = false;
}

void leave_thread() {
  thread_cache.flush();
  Arena::leave_mine();
}

}  // namespace bobbin::heap
