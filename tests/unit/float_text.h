// What the tests of printing and parsing share: seeded values, and the four rounding modes.
#pragma once

#include <cfenv>
#include <cmath>
#include <limits>
#include <random>

#include "rt/libc/number/float_format.h"

namespace bobbin::test {

// Calls `check(mode)` once in each rounding mode, with the host set to the same.
template <class Check>
void in_each_rounding_mode(Check check) {
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    std::fesetround(mode);
    check(arch::rounding_mode());
  }
}

// Short significands make ties, and small exponents are the common case.
template <class Float>
Float random_float(std::mt19937_64& random) {
  using Limits = std::numeric_limits<Float>;
  const auto significand = static_cast<Float>(random() >> random() % 64);
  const int lowest = Limits::min_exponent - Limits::digits - 64;
  const auto range = static_cast<unsigned>(Limits::max_exponent - lowest);
  const int exponent = random() % 8 == 0 ? lowest + static_cast<int>(random() % range)
                                         : static_cast<int>(random() % 90) - 70;
  return std::ldexp(random() % 2 == 0 ? significand : -significand, exponent);
}

}  // namespace bobbin::test
