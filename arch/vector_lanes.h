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
