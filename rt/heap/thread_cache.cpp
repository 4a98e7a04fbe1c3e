#include "rt/heap/thread_cache.h"

#include "rt/base/services.h"
#include "rt/heap/arena.h"

namespace bobbin::heap {

void ThreadCache::raise_limit(std::size_t size_class) {
  if (limits_[size_class] == cache_limit(size_class)) return;
  ++limits_[size_class];
  ++room_[size_class];
  used_ = true;
}

void ThreadCache::refill(std::size_t size_class, Arena& arena) {
  raise_limit(size_class);
  const kernel::Locked locked(arena);
  const Batch batch =
      arena.slabs.take(size_class, (limits_[size_class] + 1U) / 2, arena.chunks, arena.number());
  tops_[size_class] = batch.first;
  room_[size_class] -= static_cast<int>(batch.count);
}

void ThreadCache::spill(std::size_t size_class, FreeBlock*& list, int count) {
  FreeBlock* block = list;
  room_[size_class] += count;
  while (count != 0) {
    Arena& arena = Arena::of(block);
    const kernel::Locked locked(arena);
    do {
      FreeBlock* next = block->next;
      arena.slabs.put(block, size_class, arena.chunks);
      block = next;
    } while (--count != 0 && &Arena::of(block) == &arena);
  }
  list = block;
}

// The block that has just been freed stays: it is the likeliest to be in the processor's cache.
void ThreadCache::make_room(std::size_t size_class) {
  spill(size_class, tops_[size_class]->next, limits_[size_class] / 2);
  raise_limit(size_class);
}

void ThreadCache::flush() {
  if (!used_) return;
  for (std::size_t size_class = 0; size_class < kClasses; ++size_class) {
    spill(size_class, tops_[size_class], limits_[size_class] - room_[size_class]);
  }
  *this = {};
}

void leave_thread() {
  thread_cache.flush();
  Arena::leave_mine();
}

}  // namespace bobbin::heap
