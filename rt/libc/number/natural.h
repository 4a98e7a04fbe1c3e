// The exact arithmetic behind all floating-point text.
//
// Printing multiplies a binary significand by a power of ten; parsing multiplies a string of
// decimal digits by a power of two. As 10 = 2 * 5, both are one operation on a long integer:
//
//     n  ->  floor(n * 2^twos * 5^fives), and whether the floor cut anything off.
//
// The caller picks the exponents so that the result has a digit or two more than it needs. Those
// digits and the one flag then settle the rounding, in any mode.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "rt/libc/number/limb.h"
#include "rt/libc/number/uint128.h"

namespace bobbin::number {

// A non-negative integer in storage that the caller provides, least significant limb first.
class Natural {
 public:
  // Limbs that suffice to scale a number of `bits` bits.
  static constexpr std::size_t limbs_to_scale(int bits, int twos, int fives) {
    const int growth = std::max(twos, 0) + std::max(fives, 0) * 7 / 3;  // 5 < 2^(7/3)
    return static_cast<std::size_t>(bits + growth) / kLimbBits + 4;
  }

  Natural(Limb* storage, Uint128 value) : limbs_(storage) {
    for (; !value.is_zero(); value = value >> kLimbBits) push(static_cast<Limb>(value.low));
  }

  [[nodiscard]] bool is_zero() const { return size_ == 0; }
  [[nodiscard]] int bit_width() const {
    return is_zero() ? 0 : size_ * kLimbBits - std::countl_zero(limbs_[size_ - 1]);
  }
  [[nodiscard]] Uint128 low_128_bits() const {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
    for (int i = 0; i < size_; ++i) {
      const int position = i * kLimbBits;
      (position < 64 ? low : high) |= std::uint64_t{limbs_[i]} << position % 64;
    }
    return {high, low};
  }

  void multiply_add(Limb factor, Limb addend) {
    Limb carry = addend;
    for (int i = 0; i < size_; ++i) {
      const TwoLimbs product = TwoLimbs{limbs_[i]} * factor + carry;
      limbs_[i] = static_cast<Limb>(product);
      carry = static_cast<Limb>(product >> kLimbBits);
    }
    if (carry != 0) push(carry);
  }

  // Returns the remainder.
  template <Limb kDivisor>
  Limb divide() {
    Limb rest = 0;
    for (int i = size_ - 1; i >= 0; --i) limbs_[i] = divide_step<kDivisor>(rest, limbs_[i]);
    trim();
    return rest;
  }

  // The operation described above. Returns true if the result is inexact.
  bool scale(int twos, int fives);

 private:
  void push(Limb limb) { limbs_[size_++] = limb; }
  void trim() {
    while (size_ > 0 && limbs_[size_ - 1] == 0) --size_;
  }
  bool move_limbs(int distance);

  Limb* limbs_;
  int size_ = 0;  // The last limb is never zero.
};

}  // namespace bobbin::number
