// From the bits of an IEEE-style format to a value: sign | biased exponent | fraction.
#include <algorithm>

#include "rt/libc/number/float_format.h"

namespace bobbin::number {

Unpacked decode(Uint128 bits, FloatFormat format) {
  const std::uint64_t top = (bits >> fraction_bits(format)).low;
  const int all_ones = (1 << format.exponent_bits) - 1;
  const int biased = static_cast<int>(top) & all_ones;

  Unpacked value{
      .significand = bits.low_bits(format.precision - 1),
      .exponent = format.min_unit + std::max(biased - 1, 0),
      .precision = static_cast<std::uint8_t>(format.precision),
      .negative = (top >> format.exponent_bits & 1) != 0,
  };
  if (biased == all_ones) {
    value.kind = value.significand.is_zero() ? FloatKind::kInfinite : FloatKind::kNan;
  } else if (biased != 0) {
    value.significand = value.significand | Uint128::bit(format.precision - 1);
  }
  return value;
}

}  // namespace bobbin::number
