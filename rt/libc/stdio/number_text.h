// Lays out the numbers that printf prints. They are ASCII, so narrow and wide output share this.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "rt/libc/number/decimal.h"
#include "rt/libc/number/digits.h"
#include "rt/libc/stdio/directive.h"

namespace bobbin::stdio {

// A number is a prefix (sign, 0x), where zero padding would go, and a few runs of characters, each
// followed by zeros. The zeros are only counted, so a huge precision takes no memory:
//
//     %.8f of -0.00125:   prefix "-",  runs  ""+1  "."+2  "125"+3
class NumberText {
 public:
  struct Run {
    const char* text;
    std::size_t size;
    std::size_t zeros;
  };

  void set_integer(const Directive& directive, std::uint64_t magnitude, bool negative);
  [[gnu::cold]] void set_not_finite(const Directive& directive, const number::Unpacked& value);
  [[gnu::cold]] void set_hexadecimal(const Directive& directive, number::Unpacked value,
                                     number::Rounding mode);
  // `decimal` comes from `decimal_conversion`, and its digits must outlive this object.
  void set_decimal(const Directive& directive, bool negative, const number::Decimal& decimal);

  static number::DecimalConversion decimal_conversion(const Directive& directive,
                                                      const number::Unpacked& value);

  [[nodiscard]] std::string_view prefix() const { return {prefix_.data(), prefix_size_}; }
  [[nodiscard]] const Run* begin() const { return runs_.data(); }
  [[nodiscard]] const Run* end() const { return runs_.data() + run_count_; }
  [[nodiscard]] std::size_t size() const { return prefix_size_ + run_size_; }

 private:
  void add_prefix(char c) { prefix_[prefix_size_++] = c; }
  void add_sign(const Directive& directive, bool negative);
  void add_run(const char* text, std::ptrdiff_t size, std::ptrdiff_t zeros);
  void add_digits(const number::Decimal& decimal, int places, bool force_point);
  void add_exponent(char letter, int exponent, int min_digits);

  std::array<char, 3> prefix_;
  std::array<Run, 4> runs_;
  std::array<char, 64> scratch_;  // An integer or an exponent at the end, hex digits at the start.
  std::size_t prefix_size_ = 0;
  std::size_t run_count_ = 0;
  std::size_t run_size_ = 0;
};

}  // namespace bobbin::stdio
