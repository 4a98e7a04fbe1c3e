#include "rt/libc/number/decimal.h"

#include <algorithm>

#include "rt/libc/number/digits.h"
#include "rt/libc/number/natural.h"

namespace bobbin::number {
namespace {

constexpr int kMoreDigitsThanAnyValue = 1 << 15;
constexpr auto kStep =
    static_cast<Limb>(kDigitsPerLimb == 19 ? 10'000'000'000'000'000'000U : 1'000'000'000);

// floor(exponent * log10(2))
constexpr int decimal_exponent_of(int exponent) {
  return static_cast<int>(std::int64_t{exponent} * 1'292'913'986 >> 32);
}

char* write_digits(char* end, Natural& number) {
  while (true) {
    char* first = write_decimal(end, number.divide<kStep>());
    if (number.is_zero()) return first;
    end -= kDigitsPerLimb;
    while (first != end) *--first = '0';
  }
}

void drop_trailing_zeros(Decimal& decimal) {
  while (decimal.count > 0 && decimal.digits[decimal.count - 1] == '0') --decimal.count;
}

// Keeps `keep` digits. That is less than one where %f stops before the first digit.
void round_digits(Decimal& decimal, int keep, bool inexact, bool negative, Rounding mode) {
  const auto digit = [&](int index) {
    return index >= 0 && index < decimal.count ? decimal.digits[index] - '0' : 0;
  };
  const Remainder cut{digit(keep) >= 5,
                      inexact || digit(keep) % 5 != 0 || decimal.count > keep + 1};
  const bool grows = rounds_away(mode, negative, digit(keep - 1) % 2 != 0, cut);
  if (!grows) {
    decimal.count = std::clamp(keep, 0, decimal.count);
    return;
  }
  int last = keep - 1;
  while (digit(last) == 9) --last;
  if (last < 0) {  // The carry needs a new first digit.
    decimal.point -= last;
    decimal.digits[0] = '1';
    decimal.count = 1;
    return;
  }
  for (; decimal.count <= last; ++decimal.count) decimal.digits[decimal.count] = '0';
  ++decimal.digits[last];
  decimal.count = last + 1;
}

}  // namespace

DecimalConversion::DecimalConversion(const Unpacked& value, int digits, CountFrom origin)
    : value_(value), digits_(std::min(digits, kMoreDigitsThanAnyValue)), origin_(origin) {
  const int width = value.significand.bit_width();
  places_ = digits_ + 1;  // One more decides the rounding.
  if (origin == CountFrom::kFirstDigit) {
    // The value has at least this many digits before the point, and at most one more.
    places_ -= decimal_exponent_of(value.exponent + width - 1) + 1;
  }
  // A multiple of 2^-n has only zeros after n places.
  places_ = width == 0 ? 0 : std::min(places_, std::max(-value.exponent, 0));
  limbs_ = Natural::limbs_to_scale(width, value.exponent + places_, places_);
}

std::size_t DecimalConversion::storage_size() const {
  return limbs_ * (sizeof(Limb) + kDigitsPerLimb + 1);
}

Decimal DecimalConversion::run(void* storage, Rounding mode) const {
  Natural number(static_cast<Limb*>(storage), value_.significand);
  const bool inexact = number.scale(value_.exponent + places_, places_);

  char* const end = static_cast<char*>(storage) + storage_size() - 1;  // Zero may round up to "1".
  char* const first = write_digits(end, number);
  const auto count = static_cast<int>(end - first);
  Decimal decimal{first, count, count - places_};
  drop_trailing_zeros(decimal);
  const int keep = origin_ == CountFrom::kPoint ? decimal.point + digits_ : digits_;
  round_digits(decimal, keep, inexact, value_.negative, mode);
  drop_trailing_zeros(decimal);
  if (decimal.count == 0) decimal.point = 1;
  return decimal;
}

}  // namespace bobbin::number
