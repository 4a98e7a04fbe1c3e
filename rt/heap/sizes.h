// The arithmetic of block sizes. A block's *extent* is its header plus the bytes that the program
// may use.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>

#include "rt/base/align.h"

namespace bobbin::heap {

inline constexpr std::size_t kAlignment = 16;
inline constexpr std::size_t kHeaderSize = 8;

// On 64-bit targets this gives small requests exactly the room that glibc gives them, so a program
// that oversteps its request by a few bytes fares no worse here.
inline constexpr std::size_t kSmallestExtent = 4 * sizeof(void*);

constexpr std::size_t extent_for(std::size_t request) {
  return std::max(kSmallestExtent, align_up(request + kHeaderSize, kAlignment));
}

// Each small extent is a *size class* of its own.
inline constexpr std::size_t kLargestSmall = kKiB + kHeaderSize;

// The first two classes may have the same extent, which spares malloc a comparison.
constexpr std::size_t class_for(std::size_t request) {
  return (request + kHeaderSize + kAlignment - 1) / kAlignment;
}
constexpr std::size_t class_extent(std::size_t size_class) {
  return std::max(kSmallestExtent, size_class * kAlignment);
}

inline constexpr std::size_t kClasses = class_for(kLargestSmall) + 1;

// The most blocks of one class that a thread keeps for itself.
constexpr std::size_t cache_limit(std::size_t size_class) {
  return std::min<std::size_t>(128, 16 * kKiB / class_extent(size_class));
}

// Free chunks are sorted into *bins*, eight to each doubling of the extent.
inline constexpr std::size_t kSmallestChunk = 64;
inline constexpr std::size_t kLargestRegion = 128 * kMiB;

constexpr std::size_t bin_for(std::size_t extent) {
  const auto doublings = static_cast<std::size_t>(std::bit_width(extent / kSmallestChunk)) - 1;
  return 8 * doublings + (extent >> doublings) / (kSmallestChunk / 8) % 8;
}

inline constexpr std::size_t kBins = bin_for(kLargestRegion) + 1;

}  // namespace bobbin::heap
