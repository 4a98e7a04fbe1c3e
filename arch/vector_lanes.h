// Lanes (see vectors.h) in the compiler's vector extensions. Those lack only a way to make a mask
// from the result of a comparison, which the target's `Register` supplies:
//
//   kSize, Mask, kBitsPerByte
//   gather(flags)   the mask of a vector whose bytes are all ones or all zeros
#pragma once

#include <cstddef>
#include <type_traits>

namespace bobbin::arch {

template <class Char, class Register>
class VectorLanes {
 public:
  using Unit = Char;
  using Mask = typename Register::Mask;
  static constexpr std::size_t kSize = Register::kSize;
  static constexpr std::size_t kCount = kSize / sizeof(Unit);
  static constexpr std::size_t kBitsPerUnit = Register::kBitsPerByte * sizeof(Unit);

  static Mask equal(const Unit* block, Unit unit) {
    return Register::gather(at(block)->units == static_cast<Element>(unit));
  }
  static Mask equal_or_null(const Unit* block, Unit unit) {
    return Register::gather((at(block)->units == static_cast<Element>(unit)) |
                            (at(block)->units == 0));
  }
  static Mask differ(const Unit* left, const Unit* right) {
    return Register::gather(at(left)->units == at(right)->units) ^ kAll;
  }
  static Mask differ_or_null(const Unit* left, const Unit* right) {
    return Register::gather((at(left)->units & (at(left)->units == at(right)->units)) == 0);
  }
  static void fill(Unit* block, Unit unit) {
    reinterpret_cast<Unaligned*>(block)->units = Block{} + static_cast<Element>(unit);
  }

  // Gathering is the slow step, so these do it once for four blocks.
  template <bool kOrNull>
  static bool group_has(const Unit* group, Unit unit) {
    Block flags = {};
#pragma GCC unroll 4
    for (const Unit* block = group; block != group + 4 * kCount; block += kCount) {
      flags |= at(block)->units == static_cast<Element>(unit);
      if constexpr (kOrNull) flags |= at(block)->units == 0;
    }
    return Register::gather(flags) != 0;
  }
  static bool group_differs(const Unit* left, const Unit* right) {
    Block same = at(left)->units == at(right)->units;
#pragma GCC unroll 3
    for (std::size_t next = kCount; next != 4 * kCount; next += kCount) {
      same &= at(left + next)->units == at(right + next)->units;
    }
    return Register::gather(same) != kAll;
  }

 private:
  using Element = std::make_signed_t<Unit>;
  using Block [[gnu::vector_size(kSize)]] = Element;
  struct [[gnu::packed, gnu::may_alias]] Unaligned {
    Block units;
  };
  static constexpr Mask kAll = ~Mask{0} >> (8 * sizeof(Mask) - kCount * kBitsPerUnit);

  // A pointer, since only code that may use a vector's instructions may pass one by value.
  static const Unaligned* at(const Unit* block) {
    return reinterpret_cast<const Unaligned*>(block);
  }
};

}  // namespace bobbin::arch
