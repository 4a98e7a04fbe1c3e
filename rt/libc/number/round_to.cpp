// Rounding an exact value to a format.
#include "rt/libc/number/float_format.h"

namespace bobbin::number {
namespace {

// Rewrites `value` as a multiple of 2^unit, in at most `precision` bits. Returns true if inexact.
[[gnu::always_inline]] inline bool round_to_unit(Unpacked& value, int unit, bool inexact,
                                                 Rounding mode) {
  const int excess = unit - value.exponent;
  value.exponent = unit;
  if (excess <= 0) {
    value.significand = value.significand << -excess;
    return false;
  }
  inexact = round_off(value.significand, excess, inexact, value.negative, mode);
  if (value.significand.has_bit(value.precision)) {  // 1.11...1 became 10.00...0
    value.significand = value.significand >> 1;
    ++value.exponent;
  }
  return inexact;
}

// A value counts as tiny if it would be below the normal range even after rounding to full
// precision.
[[gnu::cold]] bool round_to_subnormal(Unpacked& value, int unit, int min_unit, bool inexact,
                                      Rounding mode) {
  Unpacked unbounded = value;
  round_to_unit(unbounded, unit, inexact, mode);
  return round_to_unit(value, min_unit, inexact, mode) && unbounded.exponent < min_unit;
}

[[gnu::cold]] void overflow(FloatFormat format, Unpacked& value, Rounding mode) {
  if (rounds_away(mode, value.negative, true, {true, true})) value.kind = FloatKind::kInfinite;
  value.significand = Uint128::bit(format.precision) - Uint128::of(1);
  value.exponent = format.max_exponent() - format.precision;
}

}  // namespace

bool round_to(FloatFormat format, Unpacked& value, bool inexact, Rounding mode) {
  value.precision = static_cast<std::uint8_t>(format.precision);
  if (value.kind != FloatKind::kFinite || value.significand.is_zero()) return false;

  const int unit = value.exponent + value.significand.bit_width() - format.precision;
  if (unit < format.min_unit)
    return round_to_subnormal(value, unit, format.min_unit, inexact, mode);
  round_to_unit(value, unit, inexact, mode);
  const bool too_large = value.exponent + format.precision > format.max_exponent();
  if (too_large) overflow(format, value, mode);
  return too_large;
}

}  // namespace bobbin::number
