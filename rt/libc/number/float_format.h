// Floating-point values taken apart, so that one printer and one parser serve every format.
//
// long double is plain double, x87 extended, IEEE quad, or IBM's pair of doubles, depending on the
// target. Its precision tells them apart. Nothing here does floating-point arithmetic, which would
// depend on the rounding mode and raise exception flags behind the program's back.
#pragma once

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

struct Rounded {
  Unpacked value;
  bool out_of_range = false;  // It overflowed, or lost bits by being tiny.
};

// The value of `format` nearest to `exact` in the given mode. If `inexact`, nonzero bits followed
// the significand, which must then be wider than the format's.
Rounded round_to(FloatFormat format, Unpacked exact, bool inexact, Rounding mode);

// Between values and their bit patterns. A pair has its larger double in the low 64 bits.
Unpacked decode(Uint128 bits, FloatFormat format);
Unpacked decode_pair(Uint128 bits);
Uint128 encode(const Unpacked& value, FloatFormat format);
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

// Width of the field below the exponent. Only the x87 format stores its leading bit.
constexpr int fraction_bits(FloatFormat format) {
  return format.precision == kExtended.precision ? format.precision : format.precision - 1;
}

}  // namespace bobbin::number
