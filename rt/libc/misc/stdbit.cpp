// C23's <stdbit.h>, which glibc has had since 2.39: each function for the five unsigned types.
#include <bit>
#include <limits>

#include "rt/base/export.h"

namespace {

// The position, counted from 1, of the bit that ends a run of `count`; or 0 if none does.
template <class T>
int after(int count) {
  return count == std::numeric_limits<T>::digits ? 0 : count + 1;
}

// 0 if the result does not fit.
template <class T>
T round_up(T value) {
  return value > std::numeric_limits<T>::max() / 2 + 1 ? T{0} : std::bit_ceil(value);
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define BOBBIN_BITS(name, T, Result, expression) \
  BOBBIN_EXPORT Result stdc_##name(T value) noexcept { return static_cast<Result>(expression); }

#define BOBBIN_STDBIT(suffix, T)                                                           \
  BOBBIN_BITS(leading_zeros_##suffix, T, unsigned, std::countl_zero(value))                \
  BOBBIN_BITS(leading_ones_##suffix, T, unsigned, std::countl_one(value))                  \
  BOBBIN_BITS(trailing_zeros_##suffix, T, unsigned, std::countr_zero(value))               \
  BOBBIN_BITS(trailing_ones_##suffix, T, unsigned, std::countr_one(value))                 \
  BOBBIN_BITS(first_leading_zero_##suffix, T, unsigned, after<T>(std::countl_one(value)))  \
  BOBBIN_BITS(first_leading_one_##suffix, T, unsigned, after<T>(std::countl_zero(value)))  \
  BOBBIN_BITS(first_trailing_zero_##suffix, T, unsigned, after<T>(std::countr_one(value))) \
  BOBBIN_BITS(first_trailing_one_##suffix, T, unsigned, after<T>(std::countr_zero(value))) \
  BOBBIN_BITS(count_zeros_##suffix, T, unsigned, std::popcount(static_cast<T>(~value)))    \
  BOBBIN_BITS(count_ones_##suffix, T, unsigned, std::popcount(value))                      \
  BOBBIN_BITS(has_single_bit_##suffix, T, bool, std::has_single_bit(value))                \
  BOBBIN_BITS(bit_width_##suffix, T, unsigned, std::bit_width(value))                      \
  BOBBIN_BITS(bit_floor_##suffix, T, T, std::bit_floor(value))                             \
  BOBBIN_BITS(bit_ceil_##suffix, T, T, round_up(value))
// NOLINTEND(bugprone-macro-parentheses)

BOBBIN_STDBIT(uc, unsigned char)
BOBBIN_STDBIT(us, unsigned short)
BOBBIN_STDBIT(ui, unsigned)
BOBBIN_STDBIT(ul, unsigned long)
BOBBIN_STDBIT(ull, unsigned long long)
