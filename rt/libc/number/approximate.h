// A short cut for reading numbers such as 1e-300, where exact arithmetic is long.
//
// Multiply by the leading 128 bits of the power of five instead. The product is a little too small,
// by an error that stays in its lowest bits. Unless the bits above those are all ones or all zeros,
// the leading bits are those of the exact product, and that is known to go on beyond them.
#pragma once

#include <array>
#include <optional>

#include "rt/libc/number/uint128.h"

namespace bobbin::number {

// bits * 2^exponent, where the top one of the 128 bits is set.
struct Approximation {
  Uint128 bits;
  int exponent = 0;

  static constexpr Approximation of(Uint128 value, int exponent = 0) {
    const int shift = 128 - value.bit_width();
    return {value << shift, exponent - shift};
  }

  // Too small by less than six units of the last bit.
  constexpr Approximation operator*(const Approximation& other) const {
    const Uint128 top = Uint128::product(bits.high, other.bits.high) +
                        Uint128::of(Uint128::product(bits.high, other.bits.low).high) +
                        Uint128::of(Uint128::product(bits.low, other.bits.high).high);
    return of(top, exponent + other.exponent + 128);
  }
};

// Powers of five come in steps of 5^27, which is the most that 64 bits hold. Thirteen steps each
// way cover the range of a double.
inline constexpr int kFivesPerStep = 27;
inline constexpr int kSteps = 13;

inline constexpr auto kSmallPowers = [] {
  std::array<std::uint64_t, kFivesPerStep + 1> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 5;
  return powers;
}();

inline constexpr auto kLargePowers = [] {
  const std::uint64_t step = kSmallPowers.back();
  Approximation inverse;  // 1 / step, by long division
  for (std::uint64_t rest = 1; !inverse.bits.has_bit(127); --inverse.exponent) {
    inverse.bits = inverse.bits << 1 | Uint128::of(2 * rest / step);
    rest = 2 * rest % step;
  }
  std::array<Approximation, 2 * kSteps + 1> powers;
  powers[kSteps] = Approximation::of(Uint128::of(1));
  for (std::size_t i = 0; i < kSteps; ++i) {
    powers[kSteps + i + 1] = powers[kSteps + i] * Approximation::of(Uint128::of(step));
    powers[kSteps - i - 1] = powers[kSteps - i] * inverse;
  }
  return powers;
}();

// digits * 5^fives, of which the leading 72 bits are right and more follow; or nothing, if that is
// in doubt. `digits` is not 0.
inline constexpr int kCertainBits = 72;
inline std::optional<Approximation> times_power_of_five(std::uint64_t digits, int fives) {
  const auto index = static_cast<unsigned>(fives + kSteps * kFivesPerStep);
  if (index / kFivesPerStep >= kLargePowers.size()) return {};
  const Approximation result =
      Approximation::of(Uint128::product(digits, kSmallPowers[index % kFivesPerStep])) *
      kLargePowers[index / kFivesPerStep];
  constexpr int kErrorBits = 16;  // fourteen products lose fewer than 2^9 units
  constexpr std::uint64_t kAllOnes = ~std::uint64_t{0} >> (kCertainBits - 64 + kErrorBits);
  const std::uint64_t guard = result.bits.low >> kErrorBits & kAllOnes;
  if (guard == 0 || guard == kAllOnes) return {};
  return result;
}

}  // namespace bobbin::number
