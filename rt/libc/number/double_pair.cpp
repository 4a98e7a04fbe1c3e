// IBM's long double is the sum of two doubles: the value rounded to nearest, and what is left.
//
// The two may lie far apart, so the format has no fixed precision. Like glibc, we convert to and
// from text as if it had 106 bits.
#include "rt/libc/number/float_format.h"

namespace bobbin::number {

Unpacked decode_pair(Uint128 bits) {
  Unpacked sum = decode(Uint128::of(bits.low), kDouble);
  if (sum.kind != FloatKind::kFinite) return sum;
  const Unpacked rest = decode(Uint128::of(bits.high), kDouble);

  // Line both up at the width of a quad, which is also the width that %La shows.
  constexpr int kWidening = kQuad.precision - kDouble.precision;
  sum.significand = sum.significand << kWidening;
  sum.exponent -= kWidening;
  sum.precision = kQuad.precision;
  const int gap = sum.exponent - rest.exponent;
  const Uint128 part = gap >= 0 ? rest.significand >> gap : rest.significand << -gap;
  const bool was_normal = sum.significand.has_bit(kQuad.precision - 1);
  sum.significand = rest.negative == sum.negative ? sum.significand + part : sum.significand - part;
  if (was_normal && !sum.significand.has_bit(kQuad.precision - 1)) {
    sum.significand = sum.significand << 1;
    --sum.exponent;
  }
  constexpr int kSurplus = kQuad.precision - kDoublePair.precision;
  sum.significand = sum.significand >> kSurplus << kSurplus;
  return sum;
}

// The nearest double, then the exact difference.
Uint128 encode_pair(const Unpacked& value) {
  Unpacked first = value;
  round_to(kDouble, first, false, Rounding::kNearest);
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
  round_to(kDouble, rest, false, Rounding::kNearest);
  return {encode(rest, kDouble).low, encode(first, kDouble).low};
}

}  // namespace bobbin::number
