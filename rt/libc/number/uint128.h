// Room for the significand of any floating-point format. 32-bit targets have no __int128.
#pragma once

#include <bit>
#include <cstdint>

namespace bobbin::number {

// Shift counts may be any number from zero up: bits that leave are lost.
struct Uint128 {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  static constexpr Uint128 of(std::uint64_t value) { return {0, value}; }
  static constexpr Uint128 bit(int position) { return of(1) << position; }

  static constexpr Uint128 product(std::uint64_t left, std::uint64_t right) {
#ifdef __SIZEOF_INT128__
    return {static_cast<std::uint64_t>(__uint128_t{left} * right >> 64), left * right};
#else
    constexpr std::uint64_t kLow = 0xffff'ffff;
    return Uint128{(left >> 32) * (right >> 32), (left & kLow) * (right & kLow)} +
           (of((left >> 32) * (right & kLow)) << 32) + (of((left & kLow) * (right >> 32)) << 32);
#endif
  }

  constexpr bool operator==(const Uint128&) const = default;

  constexpr Uint128 operator<<(int count) const {
    if (count >= 64) return {count < 128 ? low << (count - 64) : 0, 0};
    return {high << count | low >> 1 >> (63 - count), low << count};
  }
  constexpr Uint128 operator>>(int count) const {
    if (count >= 64) return of(count < 128 ? high >> (count - 64) : 0);
    return {high >> count, low >> count | high << 1 << (63 - count)};
  }
  constexpr Uint128 operator|(Uint128 other) const { return {high | other.high, low | other.low}; }
  constexpr Uint128 operator+(Uint128 other) const {
    const std::uint64_t sum = low + other.low;
    return {high + other.high + (sum < low ? 1 : 0), sum};
  }
  constexpr Uint128 operator-(Uint128 other) const {
    return {high - other.high - (low < other.low ? 1 : 0), low - other.low};
  }

  [[nodiscard]] constexpr bool is_zero() const { return (high | low) == 0; }
  [[nodiscard]] constexpr bool has_bit(int position) const {
    return ((*this >> position).low & 1) != 0;
  }
  [[nodiscard]] constexpr Uint128 low_bits(int count) const {
    const Uint128 mask = bit(count) - of(1);
    return {high & mask.high, low & mask.low};
  }
  [[nodiscard]] constexpr int bit_width() const {
    return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(low);
  }
};

}  // namespace bobbin::number
