// scanf's numbers.
//
// strtod may look far ahead and then back off, but scanf cannot give back more than one character.
// So it takes all that could still become a number. Like glibc, it then accepts "1e" and, as an
// integer, "0x", though C would have them fail.
#pragma once

#include <array>
#include <optional>

#include "rt/libc/number/parse_integer.h"
#include "rt/libc/stdio/growing_text.h"
#include "rt/libc/stdio/scan_input.h"

namespace bobbin::stdio {

template <class Char>
bool take_sign(ScanInput<Char>& input) {
  const int c = input.peek();
  if (c == '-' || c == '+') input.advance();
  return c == '-';
}

template <class Char>
std::optional<number::Integer> scan_integer(ScanInput<Char>& input, unsigned base,
                                            number::Dialect dialect) {
  number::Integer value{.negative = take_sign(input)};
  bool has_digits = input.peek() == '0';
  if (has_digits) {
    input.advance();
    if (const unsigned announced = base_of_prefix(input.peek(), base, dialect); announced != 0) {
      base = announced;
      input.advance();
    }
  }
  if (base == 0) base = has_digits ? 8 : 10;
  for (unsigned digit = 0; (digit = number::digit_value(input.peek())) < base; input.advance()) {
    value.append(digit, base);
    has_digits = true;
  }
  return has_digits ? std::optional(value) : std::nullopt;
}

// Gathers the text of a floating-point number, for strtod's parser.
template <class Char>
class FloatToken {
 public:
  explicit FloatToken(ScanInput<Char>& input) : input_(input) {}
  FloatToken(const FloatToken&) = delete;
  FloatToken& operator=(const FloatToken&) = delete;
  ~FloatToken() {
    if (long_text_.data != nullptr) free(long_text_.data);
  }

  // Returns null if the input is no number, or memory ran out.
  const char* scan() {
    take_any_of('+', '-');
    bool matched = false;
    if (take_letter('n')) {
      matched = take_word("an");
    } else if (take_letter('i')) {
      matched = take_word("nf") && (!take_letter('i') || take_word("nity"));
    } else {
      matched = take_finite();
    }
    if (!matched || out_of_memory_) return nullptr;
    if (long_text_.data == nullptr) {
      short_text_[size_] = '\0';
      return short_text_.data();
    }
    return long_text_.append(short_text_.data(), size_) ? long_text_.data : nullptr;
  }

 private:
  bool take_finite() {
    bool has_digits = take_any_of('0', '0');
    const bool hexadecimal = has_digits && take_letter('x');
    const unsigned base = hexadecimal ? 16 : 10;
    has_digits = take_digits(base) || (has_digits && !hexadecimal);
    if (take_any_of('.', '.')) has_digits |= take_digits(base);
    if (has_digits && take_letter(hexadecimal ? 'p' : 'e')) {
      take_any_of('+', '-');
      take_digits(10);
    }
    return has_digits;
  }

  bool take_digits(unsigned base) {
    const std::size_t before = input_.taken();
    for (int c = 0; number::digit_value(c = input_.peek()) < base;) take(c);
    return input_.taken() != before;
  }

  bool take_any_of(int one, int other) {
    const int c = input_.peek();
    if (c == one || c == other) take(c);
    return c == one || c == other;
  }

  bool take_letter(char letter) { return take_any_of(letter, letter - 'a' + 'A'); }

  bool take_word(std::string_view word) {
    return std::all_of(word.begin(), word.end(), [&](char letter) { return take_letter(letter); });
  }

  void take(int c) {
    input_.advance();
    short_text_[size_++] = static_cast<char>(c);
    if (size_ < short_text_.size()) return;
    out_of_memory_ |= !long_text_.append(short_text_.data(), size_);
    size_ = 0;
  }

  ScanInput<Char>& input_;
  std::array<char, 128> short_text_;  // Moves to the heap whenever it is full.
  std::size_t size_ = 0;
  GrowingText<char> long_text_;
  bool out_of_memory_ = false;
};

}  // namespace bobbin::stdio
