// Digits of integers, written and read.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "rt/libc/locale/ascii.h"

namespace bobbin::number {

inline constexpr auto kDigitPairs = [] {
  std::array<char, 200> pairs{};
  for (unsigned i = 0; i < 100; ++i) {
    pairs[std::size_t{2} * i] = static_cast<char>('0' + i / 10);
    pairs[std::size_t{2} * i + 1] = static_cast<char>('0' + i % 10);
  }
  return pairs;
}();

// The writers work backwards from `end` and return the first digit. Zero has no digits.
template <class Unsigned>
char* write_decimal(char* end, Unsigned value) {
  if constexpr (sizeof value > sizeof(std::uintptr_t)) {  // Long division is a slow call here.
    if (value <= UINTPTR_MAX) return write_decimal(end, static_cast<std::uintptr_t>(value));
  }
  for (; value >= 10; value /= 100) {
    end -= 2;
    __builtin_memcpy(end, &kDigitPairs[static_cast<std::size_t>(value % 100) * 2], 2);
  }
  if (value != 0) *--end = static_cast<char>('0' + value);
  return end;
}

constexpr char digit_character(unsigned value, bool upper_case) {
  return (upper_case ? "0123456789ABCDEF" : "0123456789abcdef")[value];
}

inline char* write_power_of_two(char* end, std::uint64_t value, int digit_bits, bool upper_case) {
  const unsigned mask = (1U << digit_bits) - 1;
  for (; value != 0; value >>= digit_bits) {
    *--end = digit_character(static_cast<unsigned>(value) & mask, upper_case);
  }
  return end;
}

// A narrow or wide character as a non-negative number.
template <class Char>
constexpr unsigned code_of(Char c) {
  return static_cast<std::make_unsigned_t<Char>>(c);
}

// Only for comparing with a lower-case letter.
template <class Char>
constexpr unsigned folded(Char c) {
  return code_of(c) | 0x20U;
}

inline constexpr unsigned kNotADigit = 36;

template <class Char>
constexpr unsigned digit_value(Char c) {
  if (const unsigned decimal = code_of(c) - '0'; decimal < 10) return decimal;
  const unsigned letter = folded(c) - 'a';
  return letter < 26 ? letter + 10 : kNotADigit;
}

// Steps over a sign, and returns true if it was a minus.
template <class Char>
constexpr bool take_sign(const Char*& text) {
  if (*text != '-' && *text != '+') return false;
  return *text++ == '-';
}

}  // namespace bobbin::number
