// Working on memory a block at a time.
//
// Each string function is a *job*, written once as a template over the "lanes" of arch/vectors.h.
// So the same code serves every width of vector, and both char and wchar_t. Two ideas remove the
// edges that would go one character at a time:
//
// - Blocks may overlap. Any length from N to 2N is its first N units and its last N units.
// - Memory is protected by the page, so a read may go past the end of a string as long as it stays
//   on the same page. An aligned block always does.
//
// A call with a short input takes five cycles, and each jump adds one. So the first block is marked
// as the likely one to finish the job.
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

// For a function that is one call of `enter_widest`. It would take longer if its first instructions
// straddled two cache lines.
#define BOBBIN_JOB_EXPORT BOBBIN_EXPORT BOBBIN_WIDEST [[gnu::aligned(64)]]

namespace bobbin::string {

using arch::count_work;
using arch::enter_widest;
using arch::run_widest;

// A limit that costs nothing to check.
struct NoLimit {
  friend constexpr bool operator<(std::size_t /*index*/, NoLimit /*limit*/) { return true; }
};

// Every target's pages are multiples of this.
inline constexpr std::size_t kPage = 4 * kKiB;

// Whether a block can be read at `pointer` if one unit can. The last aligned block of a page is
// refused too, which makes the test shorter.
template <class L>
bool fits_on_page(const void* pointer) {
  return (address(pointer) + L::kSize) % kPage >= L::kSize;
}

// How many units lie between the start of the aligned block and `pointer`.
template <class L>
std::size_t skew_of(const typename L::Unit* pointer) {
  return address(pointer) % L::kSize / sizeof(*pointer);
}

// The index of the first unit that a mask names, or at least kCount if it names none.
template <class L>
std::size_t first_unit(typename L::Mask mask) {
  return static_cast<unsigned>(std::countr_zero(mask)) / L::kBitsPerUnit;
}

template <class L>
std::size_t last_unit(typename L::Mask mask) {
  return static_cast<std::size_t>(std::bit_width(mask) - 1) / L::kBitsPerUnit;
}

// A mask of a block's first units, from one to all of them.
template <class L>
typename L::Mask first_units(std::size_t count) {
  return ~typename L::Mask{0} >> (8 * sizeof(typename L::Mask) - count * L::kBitsPerUnit);
}

template <class L>
typename L::Mask without_first(typename L::Mask mask) {
  if constexpr (L::kBitsPerUnit == 1) return mask & (mask - 1);
  return mask & ~first_units<L>(first_unit<L>(mask) + 1);
}

// Whether `match(at)` finds anything in a *group*, which is four blocks.
template <class L>
bool any_in_group(auto at, auto match) {
  return (match(at) | match(at + L::kCount) | match(at + 2 * L::kCount) |
          match(at + 3 * L::kCount)) != 0;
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
  requires(kSize <= kWidth)
struct Chunk<kSize, kWidth> {
  using Register = typename RegisterOf<kSize>::type;
  struct [[gnu::packed, gnu::may_alias]] Unaligned {
    Register value;
  };
  Register value;

  void load(const char* from) { value = reinterpret_cast<const Unaligned*>(from)->value; }
  void store(char* to) const { reinterpret_cast<Unaligned*>(to)->value = value; }
};

}  // namespace bobbin::string
