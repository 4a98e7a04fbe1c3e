#include "rt/libc/number/parse_float.h"

#include <algorithm>
#include <string_view>

#include "rt/libc/number/approximate.h"
#include "rt/libc/number/natural.h"
#include "rt/libc/number/parse_integer.h"

namespace bobbin::number {
namespace {

// Beyond every format, yet safe to compute with in an int.
constexpr std::int64_t kHugeExponent = 1 << 20;

// The value is 0.digits * base^point. The digits may have the radix character among them.
template <class Char>
struct Mantissa {
  const Char* digits = nullptr;
  std::int64_t count = 0;  // From the first nonzero digit to the last.
  std::int64_t point = 0;

  unsigned take_digit() {
    if (*digits == '.') ++digits;
    return digit_value(*digits++);
  }
};

template <class Char>
bool starts_mantissa(const Char* text, unsigned base) {
  return digit_value(text[*text == '.' ? 1 : 0]) < base;
}

template <unsigned kBase, class Char>
Mantissa<Char> scan_mantissa(const Char*& text) {
  const Char* next = text;
  const auto skip_digits = [&] {
    while (kBase == 10 ? ascii::is_digit(*next) : digit_value(*next) < kBase) ++next;
  };
  skip_digits();
  const Char* const radix = next;
  if (*next == '.') ++next;
  skip_digits();

  const Char* first = text;
  const Char* end = next;
  text = next;
  while (first != end && (*first == '0' || *first == '.')) ++first;
  while (first != end && (end[-1] == '0' || end[-1] == '.')) --end;
  return {first, end - first - (first < radix && radix < end ? 1 : 0),
          radix - first + (first > radix ? 1 : 0)};
}

// A letter without digits after it is not part of the number.
template <class Char>
std::int64_t scan_exponent(const Char*& text, unsigned letter) {
  if (folded(*text) != letter) return 0;
  const Char* next = text + 1;
  const bool negative = take_sign(next);
  std::int64_t exponent = 0;
  for (; ascii::is_digit(*next); text = ++next) {
    if (exponent < INT64_MAX / 100) exponent = exponent * 10 + digit_value(*next);
  }
  return negative ? -exponent : exponent;
}

// The two readers give `value` a few more bits than a format holds, and return true if they had to
// cut off still more.
template <class Char>
bool read_hexadecimal(const Char*& text, Unpacked& value) {
  Mantissa<Char> mantissa = scan_mantissa<16>(text);
  const std::int64_t used = std::min<std::int64_t>(mantissa.count, 31);
  for (int i = 0; i < used; ++i) {
    value.significand = value.significand << 4 | Uint128::of(mantissa.take_digit());
  }
  const std::int64_t exponent = (mantissa.point - used) * 4 + scan_exponent(text, 'p');
  value.exponent = static_cast<int>(std::clamp(exponent, -kHugeExponent, kHugeExponent));
  return used < mantissa.count;
}

// floor(exponent * log2(5))
constexpr int binary_exponent_of_five(int exponent) {
  return static_cast<int>(exponent * std::int64_t{9'972'605'231} >> 32);
}

template <class Char>
void append_digits(Natural& number, Mantissa<Char>& mantissa, int count) {
  for (; count > 0; count -= kDigitsPerLimb) {
    Limb factor = 1;
    Limb addend = 0;
    for (int i = std::min(count, kDigitsPerLimb); i > 0; --i) {
      factor *= 10;
      addend = addend * 10 + mantissa.take_digit();
    }
    number.multiply_add(factor, addend);
  }
}

// For digits that fit in 64 bits. Returns false if only exact arithmetic can tell.
template <class Char>
bool read_approximately(Mantissa<Char> mantissa, int tens, int wanted_bits, Unpacked& value) {
  if (tens >= 0 && tens < kFivesPerStep) return false;  // The exact product is as short.
  std::uint64_t digits = 0;
  for (int i = 0; i < mantissa.count; ++i) digits = digits * 10 + mantissa.take_digit();
  const auto product = times_power_of_five(digits, tens);
  if (!product) return false;
  value.significand = product->bits >> (128 - wanted_bits);
  value.exponent = tens + product->exponent + 128 - wanted_bits;
  return true;
}

template <class Char>
bool read_decimal(const Char*& text, FloatFormat format, Unpacked& value) {
  Mantissa<Char> mantissa = scan_mantissa<10>(text);
  std::int64_t point = mantissa.point + scan_exponent(text, 'e');
  if (mantissa.count == 0) return false;

  // A short integer is exact as it stands.
  if (mantissa.count <= point && point <= std::numeric_limits<std::uint64_t>::digits10) {
    for (int i = 0; i < point; ++i) {
      value.significand.low =
          value.significand.low * 10 + (i < mantissa.count ? mantissa.take_digit() : 0);
    }
    return false;
  }

  // As 10 > 2^3, anything outside these bounds overflows or vanishes, and still does inside them.
  point = std::clamp<std::int64_t>(point, format.min_unit / 3 - 2, format.max_exponent() / 3 + 2);
  // No boundary between two roundings has more digits than this, so the rest only breaks a tie.
  const auto used = static_cast<int>(std::min<std::int64_t>(mantissa.count, 2 - format.min_unit));
  const int tens = static_cast<int>(point) - used;

  const int wanted_bits = format.precision + 3;
  if (mantissa.count <= std::numeric_limits<std::uint64_t>::digits10 &&
      wanted_bits <= kCertainBits && read_approximately(mantissa, tens, wanted_bits, value)) {
    return true;
  }
  const int growth = binary_exponent_of_five(tens);
  const int most_bits = std::max(used * 10 / 3 + 1, wanted_bits - growth);
  const std::size_t limbs = Natural::limbs_to_scale(most_bits, 0, tens);
  Natural number(static_cast<Limb*>(__builtin_alloca(limbs * sizeof(Limb))), {});
  append_digits(number, mantissa, used);

  const int twos = wanted_bits - number.bit_width() - growth;
  const bool inexact = number.scale(twos, tens);
  value.significand = number.low_128_bits();
  value.exponent = tens - twos;
  return inexact || used < mantissa.count;
}

template <class Char>
bool take_word(const Char*& text, std::string_view word) {
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (folded(text[i]) != code_of(word[i])) return false;
  }
  text += word.size();
  return true;
}

template <class Char>
Unpacked read_nan(const Char*& text) {
  if (*text == '(') {
    const Char* end = text + 1;
    const Unpacked nan = parse_nan_payload(end, ')');
    if (*end == ')') text = end + 1;
    return nan;
  }
  return {.significand = {}, .kind = FloatKind::kNan};
}

}  // namespace

template <class Char>
Unpacked parse_nan_payload(const Char*& text, char terminator) {
  const Char* start = text;
  while (digit_value(*text) != kNotADigit || *text == '_') ++text;
  Unpacked nan{.significand = {}, .kind = FloatKind::kNan};
  if (code_of(*text) == code_of(terminator)) {
    const auto payload = parse_integer(start, 0, Dialect::kC99).template narrow<std::uint64_t>();
    if (start == text) nan.significand = Uint128::of(payload);
  }
  return nan;
}

template <class Char>
ParsedFloat parse_float(const Char*& text, FloatFormat format, Rounding mode) {
  const Char* next = text;
  while (ascii::is_space(*next)) ++next;
  const bool negative = take_sign(next);

  ParsedFloat result;
  bool inexact = false;
  if (next[0] == '0' && folded(next[1]) == 'x' && starts_mantissa(next + 2, 16)) {
    next += 2;
    inexact = read_hexadecimal(next, result.value);
  } else if (starts_mantissa(next, 10)) {
    inexact = read_decimal(next, format, result.value);
  } else if (take_word(next, "infinity") || take_word(next, "inf")) {
    result.value.kind = FloatKind::kInfinite;
  } else if (take_word(next, "nan")) {
    result.value = read_nan(next);
  } else {
    return result;
  }
  text = next;
  result.value.negative = negative;
  result.out_of_range = round_to(format, result.value, inexact, mode);
  return result;
}

template ParsedFloat parse_float(const char*&, FloatFormat, Rounding);
template ParsedFloat parse_float(const wchar_t*&, FloatFormat, Rounding);
template Unpacked parse_nan_payload(const char*&, char);

}  // namespace bobbin::number
