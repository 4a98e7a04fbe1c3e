// The exact decimal digits of a binary floating-point value, as far as they are wanted.
#pragma once

#include <cstddef>

#include "rt/libc/number/float_format.h"

namespace bobbin::number {

// The value is 0.digits * 10^point. The digits neither start nor end with a zero, so zero has none.
struct Decimal {
  char* digits;
  int count;
  int point;
};

// Digits are counted from the decimal point (%f) or from the first that is not zero (%e, %g).
enum class CountFrom : std::uint8_t { kPoint, kFirstDigit };

// Works in two steps, so that the caller can take just enough memory from its stack: a few dozen
// bytes as a rule, and 17 KiB for all digits of the smallest quad.
class DecimalConversion {
 public:
  DecimalConversion(const Unpacked& value, int digits, CountFrom origin);

  [[nodiscard]] std::size_t storage_size() const;
  // `storage` is aligned for an integer. The result points into it.
  Decimal run(void* storage, Rounding mode) const;

 private:
  const Unpacked& value_;
  int digits_;
  CountFrom origin_;
  int places_;  // Digits to compute after the point; negative to stop short of it.
  std::size_t limbs_;
};

}  // namespace bobbin::number
