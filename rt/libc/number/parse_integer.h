// Reads integers as strtol does, from narrow or wide text.
#pragma once

#include <cstdint>
#include <limits>

#include "rt/libc/number/digits.h"

namespace bobbin::number {

// C23 adds the prefix 0b. Programs built for it call the __isoc23_ names.
enum class Dialect : std::uint8_t { kC99, kC23 };

// The base that the letter after a leading zero announces, or 0.
template <class Char>
constexpr unsigned base_of_prefix(Char letter, unsigned wanted_base, Dialect dialect) {
  unsigned base = 0;
  if (folded(letter) == 'x') base = 16;
  if (folded(letter) == 'b' && dialect == Dialect::kC23) base = 2;
  return wanted_base == 0 || wanted_base == base ? base : 0;
}

struct Integer {
  std::uint64_t magnitude = 0;
  bool negative = false;
  bool out_of_range = false;

  constexpr void append(unsigned digit, unsigned base) {
    if (magnitude >> 58 == 0) [[likely]] {  // No base is large enough to overflow this.
      magnitude = magnitude * base + digit;
      return;
    }
    out_of_range |= __builtin_mul_overflow(magnitude, base, &magnitude);
    out_of_range |= __builtin_add_overflow(magnitude, digit, &magnitude);
  }

  // Saturates, and notes that in `out_of_range`. For an unsigned type a minus sign wraps around.
  template <class Int>
  constexpr Int narrow() {
    using Limits = std::numeric_limits<Int>;
    const bool downward = Limits::is_signed && negative;
    out_of_range |= magnitude > static_cast<std::uint64_t>(Limits::max()) + (downward ? 1 : 0);
    if (out_of_range) return downward ? Limits::min() : Limits::max();
    return static_cast<Int>(negative ? -magnitude : magnitude);
  }
};

// `base` is 0 or 2 to 36. Moves `text` past the number; leaves it alone if there is none.
template <class Char>
constexpr Integer parse_integer(const Char*& text, unsigned base, Dialect dialect) {
  const Char* next = text;
  while (ascii::is_space(*next)) ++next;
  Integer value{.negative = take_sign(next)};

  if (*next == '0') {
    const unsigned announced = base_of_prefix(next[1], base, dialect);
    if (announced != 0 && digit_value(next[2]) < announced) {
      base = announced;
      next += 2;
    }
  }
  if (base == 0) base = *next == '0' ? 8 : 10;

  const Char* const first = next;
  for (unsigned digit = 0; (digit = digit_value(*next)) < base; ++next) value.append(digit, base);
  if (next != first) text = next;
  return value;
}

}  // namespace bobbin::number
