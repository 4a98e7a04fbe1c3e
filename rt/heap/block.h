// Every block that malloc returns follows an eight-byte header, which tells free what it is:
//
//   small    up to 1 KiB: one of many equal blocks in a slab, passed through a thread's cache
//   chunk    cut to measure from a region, and merged with its free neighbours when freed
//   mapped   a mapping of its own
//
// The header's tag changes when the block is freed, so the one comparison that picks the kind also
// catches a second free, and most pointers that malloc never returned.
#pragma once

#include <cstddef>
#include <cstdint>

#include "rt/heap/sizes.h"

namespace bobbin::heap {

// The values are arbitrary, but are neither text, small numbers nor the top of an address.
enum class Tag : std::uint16_t {
  kSmall = 0xb500,  // plus the size class
  kChunk = 0xb5c1,
  kMapped = 0xb5d2,
  kParked = 0xb5e4,  // a freed chunk that must not be merged yet
  kFreed = 0xb5f3,
};

constexpr Tag small_tag(std::size_t size_class) {
  return static_cast<Tag>(static_cast<std::size_t>(Tag::kSmall) + size_class);
}

struct Header {
  // kClasses or more if the block is not a small one in use.
  std::size_t size_class() const {
    return static_cast<std::size_t>(tag) - static_cast<std::size_t>(Tag::kSmall);
  }

  // A chunk's extent. For the other kinds, the block's distance from the start of its slab or
  // mapping.
  std::uint32_t length;
  Tag tag;
  std::uint8_t arena;

  // Chunks only. Unlike the fields above, these are never read without the arena's lock.
  struct {
    bool first : 1;  // in its region
    bool last : 1;
    bool follows_free : 1;
  } place;
};

static_assert(sizeof(Header) == kHeaderSize);

inline Header& header_of(void* block) { return static_cast<Header*>(block)[-1]; }

// A small block that is not in use.
struct FreeBlock {
  FreeBlock* next;
};

}  // namespace bobbin::heap
