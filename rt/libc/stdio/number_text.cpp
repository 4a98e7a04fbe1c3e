#include "rt/libc/stdio/number_text.h"

#include <algorithm>

namespace bobbin::stdio {
namespace {

constexpr int kDefaultPrecision = 6;

// Output this long fails with EOVERFLOW anyway; the limit keeps sums from overflowing first.
int float_precision(const Directive& directive) {
  if (directive.precision < 0) return kDefaultPrecision;
  const bool drops_zeros = number::folded(directive.conversion) == 'g';
  return std::min(directive.precision, drops_zeros ? INT_MAX - 4 : INT_MAX - 1);
}

char in_case_of(const Directive& directive, char letter) {
  return directive.upper_case() ? static_cast<char>(letter - 'a' + 'A') : letter;
}

// Bits in a digit, or 0 for decimal.
int digit_bits(unsigned conversion) {
  switch (number::folded(conversion)) {
    case 'x':
    case 'p':
      return 4;
    case 'o':
      return 3;
    case 'b':
      return 1;
    default:
      return 0;
  }
}

}  // namespace

void NumberText::add_sign(const Directive& directive, bool negative) {
  const char sign = negative ? '-' : directive.positive_sign;
  if (sign != 0) add_prefix(sign);
}

void NumberText::add_run(const char* text, std::ptrdiff_t size, std::ptrdiff_t zeros) {
  const Run run{text, static_cast<std::size_t>(size), static_cast<std::size_t>(zeros)};
  runs_[run_count_++] = run;
  run_size_ += run.size + run.zeros;
}

void NumberText::set_integer(const Directive& directive, std::uint64_t magnitude, bool negative) {
  const int bits = digit_bits(directive.conversion);
  char* const end = scratch_.data() + scratch_.size();
  const char* const first =
      bits == 0 ? number::write_decimal(end, magnitude)
                : number::write_power_of_two(end, magnitude, bits, directive.upper_case());
  std::ptrdiff_t zeros = (directive.precision < 0 ? 1 : directive.precision) - (end - first);

  add_sign(directive, negative);
  if (directive.alternate && bits == 3) {
    zeros = std::max<std::ptrdiff_t>(zeros, 1);
  } else if (directive.alternate && bits != 0 && magnitude != 0) {
    add_prefix('0');
    add_prefix(in_case_of(directive, bits == 4 ? 'x' : 'b'));
  }
  if (zeros > 0) add_run(first, 0, zeros);
  add_run(first, end - first, 0);
}

void NumberText::set_not_finite(const Directive& directive, const number::Unpacked& value) {
  const char* const spellings = value.kind == number::FloatKind::kNan ? "nanNAN" : "infINF";
  add_sign(directive, value.negative);
  add_run(spellings + (directive.upper_case() ? 3 : 0), 3, 0);
}

// The digits before the point, the point, and `places` digits after it.
void NumberText::add_digits(const number::Decimal& decimal, int places, bool force_point) {
  const int whole = std::clamp(decimal.point, 0, decimal.count);
  add_run(decimal.digits, whole, std::max(decimal.point, 1) - whole);
  if (places == 0 && !force_point) return;
  const int leading_zeros = std::max(-decimal.point, 0);
  const int fraction = decimal.count - whole;
  add_run(".", 1, leading_zeros);
  add_run(decimal.digits + whole, fraction, places - leading_zeros - fraction);
}

void NumberText::add_exponent(char letter, int exponent, int min_digits) {
  char* const end = scratch_.data() + scratch_.size();
  char* first = number::write_decimal(end, static_cast<unsigned>(std::max(exponent, -exponent)));
  while (end - first < min_digits) *--first = '0';
  *--first = exponent < 0 ? '-' : '+';
  *--first = letter;
  add_run(first, end - first, 0);
}

number::DecimalConversion NumberText::decimal_conversion(const Directive& directive,
                                                         const number::Unpacked& value) {
  const unsigned style = number::folded(directive.conversion);
  const int precision = float_precision(directive);
  if (style == 'f') return {value, precision, number::CountFrom::kPoint};
  return {value, style == 'e' ? precision + 1 : std::max(precision, 1),
          number::CountFrom::kFirstDigit};
}

void NumberText::set_decimal(const Directive& directive, bool negative,
                             const number::Decimal& decimal) {
  const unsigned style = number::folded(directive.conversion);
  const int exponent = decimal.point - 1;
  int places = float_precision(directive);
  const int significant = std::max(places, 1);
  const bool scientific = style == 'g' ? exponent < -4 || exponent >= significant : style == 'e';
  const int point = scientific ? 1 : decimal.point;
  if (style == 'g')
    places = std::max((directive.alternate ? significant : decimal.count) - point, 0);

  add_sign(directive, negative);
  add_digits({decimal.digits, decimal.count, point}, places, directive.alternate);
  if (scientific) add_exponent(in_case_of(directive, 'e'), exponent, 2);
}

// Whole digits are cut from the low end of the significand, and what is left over stands before
// the point. That is one bit in most formats, but four in the x87's, where glibc prints 0x8p-3.
void NumberText::set_hexadecimal(const Directive& directive, number::Unpacked value,
                                 number::Rounding mode) {
  number::Uint128& bits = value.significand;
  int places = (value.precision - 1) / 4;
  int exponent = bits.is_zero() ? 0 : value.exponent + 4 * places;
  if (directive.precision >= 0 && directive.precision < places) {
    number::round_off(bits, 4 * (places - directive.precision), false, value.negative, mode);
    places = directive.precision;
    if (bits.has_bit(4 * places + 4)) {  // 0xf.f became 0x10.0
      bits = bits >> 4;
      exponent += 4;
    }
  }
  number::Decimal digits{scratch_.data(), places + 1, 1};
  for (int i = places; i >= 0; --i, bits = bits >> 4) {
    digits.digits[i] = number::digit_character(bits.low & 0xfU, directive.upper_case());
  }
  while (digits.count > 1 && digits.digits[digits.count - 1] == '0') --digits.count;

  add_sign(directive, value.negative);
  add_prefix('0');
  add_prefix(in_case_of(directive, 'x'));
  add_digits(digits, std::max(directive.precision, digits.count - 1), directive.alternate);
  add_exponent(in_case_of(directive, 'p'), exponent, 1);
}

}  // namespace bobbin::stdio
