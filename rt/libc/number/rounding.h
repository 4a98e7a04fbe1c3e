// The one rounding decision, shared by binary and decimal digits.
#pragma once

#include "arch/rounding.h"
#include "rt/libc/number/uint128.h"

namespace bobbin::number {

using arch::Rounding;

// What was cut off a number, measured in units of the last digit kept.
struct Remainder {
  bool half = false;  // At least one half.
  bool more = false;  // Neither exactly zero nor exactly one half.

  [[nodiscard]] constexpr bool any() const { return half || more; }
};

// Whether the last digit kept must grow by one.
constexpr bool rounds_away(Rounding mode, bool negative, bool odd, Remainder cut) {
  if (mode == Rounding::kNearest) return cut.half && (cut.more || odd);
  return cut.any() && mode == (negative ? Rounding::kDownward : Rounding::kUpward);
}

// Rounds off the last `count` bits, at least one. `inexact` says that nonzero bits followed them.
// Returns whether anything was lost.
constexpr bool round_off(Uint128& bits, int count, bool inexact, bool negative, Rounding mode) {
  const Remainder cut{bits.has_bit(count - 1), inexact || !bits.low_bits(count - 1).is_zero()};
  bits = bits >> count;
  if (rounds_away(mode, negative, bits.has_bit(0), cut)) bits = bits + Uint128::of(1);
  return cut.any();
}

}  // namespace bobbin::number
