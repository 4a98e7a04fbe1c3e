// Cuts *regions*, which are mappings, into chunks of any extent.
//
//   | pad | header  block | header  (free)  footer | header  block | header  (free) | pad |
//
// A freed chunk merges with its free neighbours, so two free chunks never touch. The pads align the
// blocks. Nothing is written at a region's end, so a new one costs a single page.
//
// A program often frees a buffer only to ask for the same again. So the last chunk to be freed is
// *parked* as it is, and merged only if the next call has no use for it.
//
// The caller holds the arena's lock.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rt/heap/bins.h"
#include "rt/heap/retention.h"

namespace bobbin::heap {

// No request, with its alignment, may exceed this.
inline constexpr std::size_t kLargestChunk = 32 * kMiB;

struct Request {
  std::size_t size;
  std::size_t alignment = kAlignment;
  std::size_t growth = 1;  // realloc would like it to be able to grow this many times over
};

struct Allocation {
  void* block = nullptr;
  std::size_t stale = 0;  // past this many bytes, the block is known to hold zeros
};

class Chunks {
 public:
  // Uses free space only.
  Allocation allocate(const Request& request);

  // Maps a region with room for the request.
  bool grow(const Request& request, std::uint8_t arena);

  void release(void* block);

  // Changes a block's size where it lies, if that is possible.
  bool resize(void* block, std::size_t size);

  // Gives back every free page, and all the address space it can. Returns whether there was any.
  bool trim();

  std::size_t mapped_bytes() const { return mapped_; }
  std::size_t used_bytes() const { return used_ - (parked_ ? parked_->extent() : 0); }

 private:
  struct Clock {
    static std::uint32_t now();
  };

  void merge_parked();
  void merge(Chunk* chunk);
  Chunk* find(std::size_t extent) const;
  void file_newest();
  void add_free(Chunk& chunk, std::size_t resident, std::size_t untouched);
  void remove_free(Chunk& chunk);
  void take(Chunk& chunk, std::size_t extent);
  void shrink(Chunk& chunk, std::size_t extent);
  Chunk& align(Chunk& chunk, std::size_t alignment);
  void give_back_oldest(std::size_t size);
  bool give_back(Chunk& chunk);

  std::size_t mapped_ = 0;
  std::size_t used_ = 0;
  Chunk* parked_ = nullptr;

  // The free chunks that hold enough memory to be worth a system call, and the sum of it.
  List<Chunk, &Chunk::by_age> spare_chunks_;
  std::size_t spare_ = 0;

  // The free chunk that changed last is usually the next to change, so it is in no list yet.
  Chunk* newest_ = nullptr;

  Retention<Clock> retention_;
  Bins bins_;
};

}  // namespace bobbin::heap
