// One word of a long integer.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>

namespace bobbin::number {

using Limb = std::uintptr_t;
#ifdef __SIZEOF_INT128__
using TwoLimbs = __uint128_t;
#else
using TwoLimbs = std::uint64_t;
#endif

inline constexpr int kLimbBits = std::numeric_limits<Limb>::digits;
inline constexpr int kDigitsPerLimb = std::numeric_limits<Limb>::digits10;

// Divides the two-limb number (rest, low) by a constant greater than `rest`. Returns the quotient
// and leaves the remainder in `rest`.
//
// The compiler would call a slow library routine. Multiplying by the reciprocal gives a quotient
// that is off by one at most: Möller and Granlund, "Improved division by invariant integers".
template <Limb kDivisor>
constexpr Limb divide_step(Limb& rest, Limb low) {
  constexpr int kShift = std::countl_zero(kDivisor);
  constexpr Limb kScaled = kDivisor << kShift;
  constexpr auto kReciprocal = static_cast<Limb>(~TwoLimbs{0} / kScaled);

  const TwoLimbs dividend = (TwoLimbs{rest} << kLimbBits | low) << kShift;
  const TwoLimbs estimate = (dividend >> kLimbBits) * kReciprocal + dividend;
  Limb quotient = static_cast<Limb>(estimate >> kLimbBits) + 1;
  rest = static_cast<Limb>(dividend) - quotient * kScaled;
  const Limb too_large = rest > static_cast<Limb>(estimate) ? 1 : 0;  // As often as not.
  quotient -= too_large;
  rest += -too_large & kScaled;
  if (rest >= kScaled) [[unlikely]] {
    ++quotient;
    rest -= kScaled;
  }
  rest >>= kShift;
  return quotient;
}

}  // namespace bobbin::number
