// Working on memory a block at a time.
//
// Each string function is written once, as a template over the "lanes" of arch/vectors.h. Short
// inputs are handled on the spot with the lanes that every processor has; the rest goes to a loop
// that `arch::run_widest` runs on the widest ones. Two ideas remove the byte-by-byte edges:
//
// - Blocks may overlap. Any length from N to 2N is its first N bytes and its last N bytes.
// - Memory is protected by the page, so a read may go past the end of a string as long as it stays
//   on the same page. An aligned block always does.
//
// All this runs before the thread pointer is set and symbols are bound: it uses neither.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "arch/vectors.h"
#include "rt/base/align.h"
#include "rt/base/export.h"

// A call with a short input takes ten cycles, and more if its first instructions straddle two
// lines.
#define BOBBIN_HOT_EXPORT BOBBIN_EXPORT [[gnu::aligned(64)]]

namespace bobbin::string {

using arch::Lanes;

// Two blocks as one.
template <class L>
struct Doubled {
  using Mask = typename L::Mask;
  static constexpr std::size_t kSize = 2 * L::kSize;
  static constexpr std::size_t kBitsPerByte = L::kBitsPerByte;
  static constexpr std::size_t kHalf = L::kSize * kBitsPerByte;
  static constexpr bool kFits = 2 * kHalf <= 8 * sizeof(Mask);

  static Mask equal(const char* block, char byte) {
    return L::equal(block, byte) | L::equal(block + L::kSize, byte) << kHalf;
  }
  static Mask equal_wide(const char* block, wchar_t wanted) {
    return L::equal_wide(block, wanted) | L::equal_wide(block + L::kSize, wanted) << kHalf;
  }
  static Mask differ(const char* left, const char* right) {
    return L::differ(left, right) | L::differ(left + L::kSize, right + L::kSize) << kHalf;
  }
};

// As much of the start of a string as one mask can describe.
using Head = std::conditional_t<Doubled<Lanes>::kFits, Doubled<Lanes>, Lanes>;

// Longer inputs fill at least one block of any lanes.
inline constexpr std::size_t kShort = 4 * Lanes::kSize;

// Every target's pages are multiples of this.
inline constexpr std::size_t kPage = 4 * kKiB;

// How many bytes can be read at `pointer` if one can.
inline std::size_t left_on_page(const char* pointer) { return kPage - address(pointer) % kPage; }

// The index of the first byte that a mask names. It must name one.
template <class L>
std::size_t first_byte(typename L::Mask mask) {
  return static_cast<unsigned>(std::countr_zero(mask)) / L::kBitsPerByte;
}

template <class L>
std::size_t last_byte(typename L::Mask mask) {
  return static_cast<std::size_t>(std::bit_width(mask) - 1) / L::kBitsPerByte;
}

// kSize bytes held in registers of at most kWidth bytes.
template <std::size_t kSize, std::size_t kWidth>
struct Chunk {
  Chunk<kSize / 2, kWidth> low, high;

  void load(const char* from) {
    low.load(from);
    high.load(from + kSize / 2);
  }
  void store(char* to) const {
    low.store(to);
    high.store(to + kSize / 2);
  }
};

template <std::size_t kSize>
struct RegisterOf {
  using type [[gnu::vector_size(kSize)]] = char;
};
template <>
struct RegisterOf<4> : std::type_identity<std::uint32_t> {};
template <>
struct RegisterOf<8> : std::type_identity<std::uint64_t> {};

template <std::size_t kSize, std::size_t kWidth>
requires(kSize <= kWidth) struct Chunk<kSize, kWidth> {
  using Register = typename RegisterOf<kSize>::type;
  struct [[gnu::packed, gnu::may_alias]] Unaligned {
    Register value;
  };
  Register value;

  void load(const char* from) { value = reinterpret_cast<const Unaligned*>(from)->value; }
  void store(char* to) const { reinterpret_cast<Unaligned*>(to)->value = value; }
};

// Calls `ends.operator()<N>()` with the power of two N, from kLeast to kMost, for which `size` lies
// between N and 2N.
template <std::size_t kLeast, std::size_t kMost>
void by_size(std::size_t size, auto ends) {
  if constexpr (kLeast < kMost) {
    if (size > 2 * kLeast) return by_size<2 * kLeast, kMost>(size, ends);
  }
  ends.template operator()<kLeast>();
}

}  // namespace bobbin::string
