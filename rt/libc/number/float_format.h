// Floating-point values taken apart, so that one printer and one parser serve every format.
//
// long double is plain double, x87 extended, IEEE quad, or IBM's pair of doubles, depending on the
// target. Its precision tells them apart. Nothing here does floating-point arithmetic, which would
// depend on the rounding mode and raise exception flags behind the program's back.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>

#include "rt/libc/number/rounding.h"
#include "rt/libc/number/uint128.h"

namespace bobbin::number {

struct FloatFormat {
  int precision;      // Bits in the significand, the leading one included.
  int exponent_bits;  // Width of the exponent field.
  int min_unit;       // The smallest subnormal is 2^min_unit.

  constexpr bool operator==(const FloatFormat&) const = default;
  // Every finite value is below 2^max_exponent.
  [[nodiscard]] constexpr int max_exponent() const { return 1 << (exponent_bits - 1); }
};

inline constexpr FloatFormat kSingle{24, 8, -149};
inline constexpr FloatFormat kDouble{53, 11, -1074};
inline constexpr FloatFormat kExtended{64, 15, -16445};
inline constexpr FloatFormat kDoublePair{106, 11, -1074};
inline constexpr FloatFormat kQuad{113, 15, -16494};

// numeric_limits does not know _Float128, the only type that falls through to the end.
template <class Float>
inline constexpr FloatFormat kFormatOf = [] {
  for (const FloatFormat format : {kSingle, kDouble, kExtended, kDoublePair}) {
    if (format.precision == std::numeric_limits<Float>::digits) return format;
  }
  return kQuad;
}();

enum class FloatKind : std::uint8_t { kFinite, kInfinite, kNan };

// A finite value is significand * 2^exponent. The significand has `precision` bits unless the
// value is subnormal. That of a NaN is its payload.
struct Unpacked {
  Uint128 significand;
  int exponent = 0;
  std::uint8_t precision = 0;
  FloatKind kind = FloatKind::kFinite;
  bool negative = false;
};

// Rounds `value` to one that `format` holds. If `inexact`, nonzero bits followed the significand,
// which must then be wider than the format's. Returns true if the value is out of range: it
// overflowed, or lost bits by being tiny.
bool round_to(FloatFormat format, Unpacked& value, bool inexact, Rounding mode);

// Width of the field below the exponent. Only the x87 format stores its leading bit.
constexpr int fraction_bits(FloatFormat format) {
  return format.precision == kExtended.precision ? format.precision : format.precision - 1;
}

// Between values and the bits of an IEEE-style format: sign | biased exponent | fraction.
constexpr Unpacked decode(Uint128 bits, FloatFormat format) {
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

constexpr Uint128 encode(const Unpacked& value, FloatFormat format) {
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

// The same for a pair, whose larger double is in the low 64 bits.
Unpacked decode_pair(Uint128 bits);
Uint128 encode_pair(const Unpacked& value);

// Where the bytes of a `Float` lie in the 16 bytes of its bit pattern, in native order.
template <class Float>
class FloatBytes {
 public:
  explicit FloatBytes(Float value) { __builtin_memcpy(bytes(), &value, sizeof value); }
  explicit FloatBytes(Uint128 bits) {
    words_[kLowWord] = bits.low;
    words_[1 - kLowWord] = bits.high;
  }

  [[nodiscard]] Uint128 bits() const { return {words_[1 - kLowWord], words_[kLowWord]}; }
  Float value() {
    Float result;
    __builtin_memcpy(&result, bytes(), sizeof result);
    return result;
  }

 private:
  static constexpr std::size_t kLowWord = std::endian::native == std::endian::big ? 1 : 0;
  char* bytes() {
    return reinterpret_cast<char*>(words_.data()) + kLowWord * (sizeof words_ - sizeof(Float));
  }

  std::array<std::uint64_t, 2> words_{};
};

template <class Float>
Unpacked unpack(Float value) {
  const Uint128 bits = FloatBytes<Float>(value).bits();
  if constexpr (kFormatOf<Float> == kDoublePair) return decode_pair(bits);
  return decode(bits, kFormatOf<Float>);
}

template <class Float>
Float pack(const Unpacked& value) {
  if constexpr (kFormatOf<Float> == kDoublePair) {
    return FloatBytes<Float>(encode_pair(value)).value();
  }
  return FloatBytes<Float>(encode(value, kFormatOf<Float>)).value();
}

}  // namespace bobbin::number
