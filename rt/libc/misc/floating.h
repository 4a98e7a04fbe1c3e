// Taking floating-point numbers apart and scaling them: the maths that glibc keeps out of libm.
//
// One template serves every format, since all put the sign and then the exponent at the top of the
// number, and the fraction at the bottom. IBM's double-double is the sum of two doubles; its first
// double has the sign and the exponent, and only rounding must look at the second.
#pragma once

#include <errno.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace bobbin::misc {

template <class T>
class Floating {
 public:
  static bool is_negative(T value) { return top(value) >> 15 != 0; }
  static bool is_finite(T value) { return exponent_field(value) != kAllOnes; }
  static T with_sign(T value, T sign) {
    return is_negative(value) == is_negative(sign) ? value : -value;
  }

  // 1 or -1 for an infinity, else 0.
  static int infinity(T value) {
    if (is_finite(value) || __builtin_isnan(value)) return 0;
    return is_negative(value) ? -1 : 1;
  }

  // value * 2^exponent, rounded once.
  static T scale(T value, long exponent) {
    // A step down stops short of the subnormal numbers, unless the result is zero anyway.
    constexpr int kDown = kLeast + kDigits;
    for (int steps = 0; steps != 3 && exponent > kBias; ++steps, exponent -= kBias) {
      value *= power_of_two(kBias);
    }
    for (int steps = 0; steps != 3 && exponent < kLeast; ++steps, exponent -= kDown) {
      value *= power_of_two(kDown);
    }
    const T result =
        value * power_of_two(static_cast<int>(std::clamp<long>(exponent, kLeast, kBias)));
    if constexpr (FLT_EVAL_METHOD == 2) {
      const volatile T stored = result;  // the registers have more range than the type
      return stored;
    }
    return result;
  }

  static T scale_and_report(T value, long exponent) {
    const T result = scale(value, exponent);
    if ((!is_finite(result) || result == 0) && is_finite(value) && value != 0) errno = ERANGE;
    return result;
  }

  // frexp: a fraction from 0.5 up to 1, and the power of two that goes with it.
  static T normalize(T value, int* exponent) {
    *exponent = 0;
    if (!is_finite(value) || value == 0) return value + value;
    if (exponent_field(value) == 0) {
      value *= power_of_two(kDigits);
      *exponent = -kDigits;
    }
    int power = exponent_field(value) - kBias + 1;
    if constexpr (kPair) {
      if (with_sign(value, 1) < power_of_two(power - 1)) --power;
      value = scale(value, -power);
    } else {
      value = with_exponent_field(value, kBias - 1);
    }
    *exponent += power;
    return value;
  }

  // modf: the fraction, and the whole part, both with the sign of the value.
  static T separate(T value, T* whole) {
    *whole = truncate(value);
    if (__builtin_isnan(value)) return value + value;
    return with_sign(is_finite(value) ? value - *whole : 0, value);
  }

  static T truncate(T value) {
    const int power = exponent_field(value) - kBias;
    if (power < 0) return with_sign(0, value);
    if constexpr (kPair) {
      return truncate_pair(value);
    } else {
      auto pieces = pieces_of(value);
      for (int bits = kDigits - 1 - power, at = 0; bits > 0; bits -= 16, ++at) {
        pieces[from_bottom(at)] &= static_cast<std::uint16_t>(0xffff << std::min(bits, 16));
      }
      return std::bit_cast<T>(pieces);
    }
  }

 private:
  static constexpr int kDigits = std::is_same_v<T, float>         ? FLT_MANT_DIG
                                 : std::is_same_v<T, double>      ? DBL_MANT_DIG
                                 : std::is_same_v<T, long double> ? LDBL_MANT_DIG
                                                                  : 113;
  static constexpr bool kPair = kDigits == 2 * DBL_MANT_DIG;
  static constexpr int kBits = kPair ? 64 : kDigits == 64 ? 80 : 8 * sizeof(T);  // less padding
  static constexpr int kExponentBits = kBits == 32 ? 8 : kBits == 64 ? 11 : 15;
  static constexpr int kExponentShift = 15 - kExponentBits;
  static constexpr int kAllOnes = (1 << kExponentBits) - 1;
  static constexpr int kBias = kAllOnes / 2;
  static constexpr int kLeast = 1 - kBias;

  using Pieces = std::array<std::uint16_t, sizeof(T) / 2>;

  static constexpr std::size_t from_bottom(int index) {
    const bool little = std::endian::native == std::endian::little;
    return static_cast<std::size_t>(little ? index : kBits / 16 - 1 - index);
  }
  static constexpr std::size_t kTop = from_bottom(kBits / 16 - 1);

  static Pieces pieces_of(T value) { return std::bit_cast<Pieces>(value); }
  static int top(T value) { return pieces_of(value)[kTop]; }
  static int exponent_field(T value) { return top(value) >> kExponentShift & kAllOnes; }

  static T with_exponent_field(T value, int field) {
    Pieces pieces = pieces_of(value);
    const int others = pieces[kTop] & ~(kAllOnes << kExponentShift);
    pieces[kTop] = static_cast<std::uint16_t>(others | field << kExponentShift);
    return std::bit_cast<T>(pieces);
  }

  static T power_of_two(int exponent) { return with_exponent_field(1, exponent + kBias); }

  static T truncate_pair(T value) {
    const auto [high, low] = std::bit_cast<std::array<double, 2>>(value);
    const double whole_high = Floating<double>::truncate(high);
    if (whole_high != high || !is_finite(value)) return whole_high;
    const double whole_low = Floating<double>::truncate(low);
    const bool borrows = whole_low != low && (low < 0) != (high < 0);
    return with_sign(T{whole_high} + whole_low - (borrows ? with_sign(1, value) : 0), value);
  }
};

}  // namespace bobbin::misc

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
// Defines the functions for the type `T`, with names that end in `suffix`. The names that begin
// with two underscores are those that libm.a and older headers use.
#define BOBBIN_FLOATING_FUNCTIONS(T, suffix)                                                     \
  BOBBIN_EXPORT T frexp##suffix(T value, int* exponent) noexcept {                               \
    return Floating<T>::normalize(value, exponent);                                              \
  }                                                                                              \
  BOBBIN_EXPORT T ldexp##suffix(T value, int exponent) noexcept {                                \
    return Floating<T>::scale_and_report(value, exponent);                                       \
  }                                                                                              \
  BOBBIN_EXPORT T __scalbn##suffix(T value, int exponent) noexcept {                             \
    return Floating<T>::scale(value, exponent);                                                  \
  }                                                                                              \
  BOBBIN_EXPORT T __scalbln##suffix(T value, long exponent) noexcept {                           \
    return Floating<T>::scale(value, exponent);                                                  \
  }                                                                                              \
  BOBBIN_EXPORT T modf##suffix(T value, T* whole) noexcept {                                     \
    return Floating<T>::separate(value, whole);                                                  \
  }                                                                                              \
  BOBBIN_EXPORT T copysign##suffix(T value, T sign) noexcept {                                   \
    return Floating<T>::with_sign(value, sign);                                                  \
  }                                                                                              \
  BOBBIN_EXPORT int __isnan##suffix(T value) noexcept { return __builtin_isnan(value); }         \
  BOBBIN_EXPORT int __isinf##suffix(T value) noexcept { return Floating<T>::infinity(value); }   \
  BOBBIN_EXPORT int __finite##suffix(T value) noexcept { return Floating<T>::is_finite(value); } \
  BOBBIN_EXPORT int __signbit##suffix(T value) noexcept {                                        \
    return Floating<T>::is_negative(value);                                                      \
  }                                                                                              \
  BOBBIN_ALIAS(scalbn##suffix, ldexp##suffix);                                                   \
  BOBBIN_ALIAS(__ldexp##suffix, ldexp##suffix);                                                  \
  BOBBIN_ALIAS(__frexp##suffix, frexp##suffix);                                                  \
  BOBBIN_ALIAS(isnan##suffix, __isnan##suffix);                                                  \
  BOBBIN_ALIAS(isinf##suffix, __isinf##suffix);                                                  \
  BOBBIN_ALIAS(finite##suffix, __finite##suffix)
// NOLINTEND(bugprone-macro-parentheses)

// Gives the public ones among them the names that end in `other`, for a type of the same format.
#define BOBBIN_FLOATING_ALIASES(other, suffix) \
  BOBBIN_ALIAS(frexp##other, frexp##suffix);   \
  BOBBIN_ALIAS(ldexp##other, ldexp##suffix);   \
  BOBBIN_ALIAS(scalbn##other, ldexp##suffix);  \
  BOBBIN_ALIAS(modf##other, modf##suffix);     \
  BOBBIN_ALIAS(copysign##other, copysign##suffix)
