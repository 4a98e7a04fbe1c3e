// The grammar of printf's directives, and the parts that scanf shares:
//
//     % [position$] [flags] [width] [.precision] [length] conversion
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>

#include "rt/libc/number/digits.h"

namespace bobbin::stdio {

// As in glibc, L, ll and q are one length, for integers and floating-point numbers alike.
enum class Length : std::uint8_t { kChar, kShort, kDefault, kLong, kLongest };

// Arguments are numbered from 1.
inline constexpr int kNextArgument = 0;
inline constexpr int kNoArgument = -1;
inline constexpr int kNoPrecision = -1;

struct Directive {
  int position = kNextArgument;
  int width = 0;
  int precision = kNoPrecision;
  int width_position = kNoArgument;  // Set by a * in place of the number.
  int precision_position = kNoArgument;
  unsigned conversion = 0;
  Length length = Length::kDefault;
  char positive_sign = 0;  // '+', ' ' or none.
  bool left_aligned = false;
  bool zero_padded = false;
  bool alternate = false;
  bool overflowed = false;  // A number in it does not fit an int.

  [[nodiscard]] bool upper_case() const { return conversion < 'a'; }
};

constexpr bool is_float_conversion(unsigned conversion) {
  const unsigned letter = number::folded(conversion);
  return letter == 'a' || letter == 'e' || letter == 'f' || letter == 'g';
}

// Gives -1 for a number that does not fit.
template <class Char>
int parse_count(const Char*& text) {
  std::int64_t count = 0;
  for (; ascii::is_digit(*text); ++text) {
    if (count <= INT_MAX) count = count * 10 + (*text - '0');
  }
  return count <= INT_MAX ? static_cast<int>(count) : -1;
}

template <class Char>
int parse_position(const Char*& text) {
  if (*text < '1' || *text > '9') return kNextArgument;
  const Char* next = text;
  const int position = parse_count(next);
  if (*next != '$' || position < 0) return kNextArgument;
  text = next + 1;
  return position;
}

// C23's wN, for intN_t, and wfN, for int_fastN_t. Any other N leaves an unknown conversion, w.
template <class Char>
[[gnu::cold]] Length parse_bit_length(const Char*& text) {
  const bool fast = text[1] == 'f';
  const Char* next = text + (fast ? 2 : 1);
  const int bits = parse_count(next);
  if (bits != 8 && bits != 16 && bits != 32 && bits != 64) return Length::kDefault;
  text = next;
  if (bits == 8) return Length::kChar;
  if (bits == 64) return Length::kLongest;
  if (fast) return Length::kLong;  // as glibc's <stdint.h> has them
  return bits == 16 ? Length::kShort : Length::kDefault;
}

template <class Char>
Length parse_length(const Char*& text) {
  const auto doubled = [&](Length once, Length twice) {
    const bool repeats = text[1] == text[0];
    text += repeats ? 2 : 1;
    return repeats ? twice : once;
  };
  switch (*text) {
    case 'h':
      return doubled(Length::kShort, Length::kChar);
    case 'l':
      return doubled(Length::kLong, Length::kLongest);
    case 'L':
    case 'q':
    case 'j':
      ++text;
      return Length::kLongest;
    case 'z':
    case 'Z':
    case 't':
      static_assert(sizeof(std::size_t) == sizeof(long));
      ++text;
      return Length::kLong;
    case 'w':
      return parse_bit_length(text);
    default:
      return Length::kDefault;
  }
}

template <class Char>
bool parse_flag(Char c, Directive& directive) {
  switch (c) {
    case '-':
      return directive.left_aligned = true;
    case '0':
      return directive.zero_padded = true;
    case '#':
      return directive.alternate = true;
    case '+':
    case ' ':
      if (directive.positive_sign != '+') directive.positive_sign = static_cast<char>(c);
      return true;
    case '\'':  // Grouping and local digits change nothing in the "C" locale.
    case 'I':
      return true;
    default:
      return false;
  }
}

// `text` starts after the percent sign, and ends up after the conversion or at the final NUL.
template <class Char>
Directive parse_directive(const Char*& text) {
  Directive directive;
  const Char* next = text;
  const auto parse_amount = [&](int& amount, int& position) {
    if (*next == '*') {
      position = parse_position(++next);
    } else {
      amount = parse_count(next);
      directive.overflowed |= amount < 0;
    }
  };
  if (*next < 'a') {  // Most directives have none of these parts.
    directive.position = parse_position(next);
    while (parse_flag(*next, directive)) ++next;
    parse_amount(directive.width, directive.width_position);
    if (*next == '.') {
      ++next;
      parse_amount(directive.precision, directive.precision_position);
    }
  }
  directive.length = parse_length(next);
  directive.conversion = number::code_of(*next);
  text = *next != 0 ? next + 1 : next;
  return directive;
}

// For %n, and for the integers that scanf reads.
inline void store_integer(void* place, Length length, std::uint64_t value) {
  const auto store = [&]<class Int>(Int) { *static_cast<Int*>(place) = static_cast<Int>(value); };
  switch (length) {
    case Length::kChar:
      return store(char{});
    case Length::kShort:
      return store(short{});
    case Length::kDefault:
      return store(0);
    case Length::kLong:
      return store(0L);
    case Length::kLongest:
      return store(0LL);
  }
}

}  // namespace bobbin::stdio
