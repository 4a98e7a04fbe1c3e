// Lanes (see vectors.h) for any target: the units that fit in an ordinary register.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace bobbin::arch {

template <class Char>
class WordLanes {
 public:
  using Unit = Char;
  using Mask = std::uintptr_t;
  static constexpr std::size_t kSize = sizeof(Mask);
  static constexpr std::size_t kCount = kSize / sizeof(Unit);
  static constexpr std::size_t kBitsPerUnit = 8 * sizeof(Unit);

  static Mask equal(const Unit* block, Unit unit) { return nulls(load(block) ^ repeat(unit)); }
  static Mask equal_or_null(const Unit* block, Unit unit) {
    return equal(block, unit) | equal(block, 0);
  }
  static Mask differ(const Unit* left, const Unit* right) { return load(left) ^ load(right); }
  static Mask differ_or_null(const Unit* left, const Unit* right) {
    return differ(left, right) | equal(left, 0);
  }
  static void fill(Unit* block, Unit unit) { *reinterpret_cast<Unaligned*>(block) = repeat(unit); }

 private:
  using Unaligned [[gnu::aligned(1), gnu::may_alias]] = Mask;
  using Unsigned = std::make_unsigned_t<Unit>;
  static constexpr Mask kOnes = ~Mask{0} / static_cast<Unsigned>(-1);
  static constexpr Mask kTopBits = kOnes << (kBitsPerUnit - 1);

  static Mask repeat(Unit unit) { return kOnes * static_cast<Unsigned>(unit); }

  static Mask load(const Unit* block) {
    const Mask word = *reinterpret_cast<const Unaligned*>(block);
    if constexpr (std::endian::native == std::endian::little) return word;
    if constexpr (sizeof(Unit) != 1) return std::rotl(word, kBitsPerUnit);  // there are at most two
    return std::byteswap(word);
  }

  // Adding all ones to the lower bits of a unit carries into its top bit, unless they are zero.
  static Mask nulls(Mask word) { return ~(((word & ~kTopBits) + ~kTopBits) | word) & kTopBits; }
};

}  // namespace bobbin::arch
