// Free chunks, and the index that finds one of a given size in constant time.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include "rt/base/list.h"
#include "rt/heap/block.h"

namespace bobbin::heap {

struct Chunk {
  static Chunk& of(void* block) { return reinterpret_cast<Chunk&>(header_of(block)); }

  std::size_t extent() const { return header.length; }
  std::byte* start() { return reinterpret_cast<std::byte*>(this); }
  std::byte* end() { return start() + extent(); }
  std::byte* block() { return start() + kHeaderSize; }

  // Null at the end of the region.
  Chunk* next() { return header.place.last ? nullptr : reinterpret_cast<Chunk*>(end()); }

  // A free chunk repeats its extent in its last bytes, where its successor can find it.
  static std::uint32_t& footer_before(std::byte* end) {
    return reinterpret_cast<std::uint32_t*>(end)[-1];
  }

  Header header;

  // The rest exists only while the chunk is free.
  std::uint32_t resident;   // an estimate of how many of its bytes cost memory
  std::uint32_t untouched;  // this many of its last bytes are still as the kernel gave them
  Links<Chunk> in_bin;
  Links<Chunk> by_age;
};

static_assert(sizeof(Chunk) + sizeof(std::uint32_t) <= kSmallestChunk);

class Bins {
 public:
  void add(Chunk& chunk) {
    const std::size_t bin = bin_for(chunk.extent());
    bins_[bin].push_front(chunk);
    occupied_[bin / kWordBits] |= 1UL << bin % kWordBits;
  }

  void remove(Chunk& chunk) {
    const std::size_t bin = bin_for(chunk.extent());
    bins_[bin].remove(chunk);
    if (!bins_[bin].first()) occupied_[bin / kWordBits] &= ~(1UL << bin % kWordBits);
  }

  // A chunk of at least `extent`, and not much larger than it must be; or null. Its own bin may
  // hold smaller ones, and is searched only briefly. Any chunk of a later bin will do.
  Chunk* find(std::size_t extent) const {
    const std::size_t bin = bin_for(extent);
    Chunk* chunk = bins_[bin].first();
    for (int tries = 0; chunk && tries < 4; ++tries, chunk = chunk->in_bin.next) {
      if (chunk->extent() >= extent) return chunk;
    }
    unsigned long later = ~1UL << bin % kWordBits;
    for (std::size_t word = bin / kWordBits; word < kWords; ++word, later = ~0UL) {
      if (const unsigned long bits = occupied_[word] & later) {
        return bins_[word * kWordBits + static_cast<std::size_t>(std::countr_zero(bits))].first();
      }
    }
    return nullptr;
  }

  // `visit` may remove its chunk, and add any that it has seen, unchanged or smaller.
  void for_each_from(std::size_t extent, auto visit) {
    for (std::size_t bin = bin_for(extent); bin < kBins; ++bin) {
      for (Chunk& chunk : bins_[bin]) visit(chunk);
    }
  }

 private:
  static constexpr std::size_t kWordBits = 8 * sizeof(long);
  static constexpr std::size_t kWords = (kBins + kWordBits - 1) / kWordBits;

  unsigned long occupied_[kWords] = {};
  List<Chunk, &Chunk::in_bin> bins_[kBins];
};

}  // namespace bobbin::heap
