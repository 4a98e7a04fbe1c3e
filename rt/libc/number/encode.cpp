// From an exact value to the bits of an IEEE-style format: first round, then lay out.
#include "rt/libc/number/float_format.h"

namespace bobbin::number {
namespace {

// Rewrites `value` as a multiple of 2^unit, in at most `precision` bits. Returns true if inexact.
bool round_to_unit(Unpacked& value, int unit, bool inexact, Rounding mode) {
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

Unpacked overflow(FloatFormat format, Unpacked value, Rounding mode) {
  if (rounds_away(mode, value.negative, true, {true, true})) value.kind = FloatKind::kInfinite;
  value.significand = Uint128::bit(format.precision) - Uint128::of(1);
  value.exponent = format.max_exponent() - format.precision;
  return value;
}

}  // namespace

Rounded round_to(FloatFormat format, Unpacked exact, bool inexact, Rounding mode) {
  exact.precision = static_cast<std::uint8_t>(format.precision);
  if (exact.kind != FloatKind::kFinite || exact.significand.is_zero()) return {exact};

  Unpacked value = exact;
  round_to_unit(value, exact.exponent + exact.significand.bit_width() - format.precision, inexact,
                mode);
  if (value.exponent + format.precision > format.max_exponent()) {
    return {overflow(format, value, mode), true};
  }
  if (value.exponent >= format.min_unit) return {value};

  // Tiny even after rounding. Start again, because rounding twice can give another result.
  const bool lost_bits = round_to_unit(exact, format.min_unit, inexact, mode);
  return {exact, lost_bits};
}

Uint128 encode(const Unpacked& value, FloatFormat format) {
  const int leading = format.precision - 1;
  Uint128 significand = value.significand;
  int biased = (1 << format.exponent_bits) - 1;
  if (value.kind == FloatKind::kFinite) {
    biased = significand.has_bit(leading) ? value.exponent - format.min_unit + 1 : 0;
  } else if (value.kind == FloatKind::kInfinite) {
    significand = Uint128::bit(leading);
  } else {
    const int quiet = leading - 1;
    significand = Uint128::bit(leading) | Uint128::bit(quiet) | significand.low_bits(quiet);
  }
  const int sign = value.negative ? 1 << format.exponent_bits : 0;
  const int width = fraction_bits(format);
  return Uint128::of(static_cast<unsigned>(sign | biased)) << width | significand.low_bits(width);
}

// The reverse of decode_pair: the nearest double, then the exact difference.
Uint128 encode_pair(const Unpacked& value) {
  const Unpacked first = round_to(kDouble, value, false, Rounding::kNearest).value;
  if (first.kind != FloatKind::kFinite || value.significand.is_zero()) {
    return encode(first, kDouble);
  }
  const Uint128 taken = first.significand << (first.exponent - value.exponent);
  Unpacked rest = value;
  rest.significand = value.significand - taken;
  if (rest.significand.has_bit(127)) {  // The first double was rounded up.
    rest.significand = taken - value.significand;
    rest.negative = !value.negative;
  }
  if (rest.significand.is_zero()) rest.negative = false;
  const Unpacked second = round_to(kDouble, rest, false, Rounding::kNearest).value;
  return {encode(second, kDouble).low, encode(first, kDouble).low};
}

}  // namespace bobbin::number
