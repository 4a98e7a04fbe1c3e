// Small functions of integers.
#include <arpa/inet.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

#include <bit>
#include <type_traits>

#include "rt/base/export.h"

namespace bobbin::misc {
namespace {

// The most negative number has no magnitude in its type, and stays as it is.
template <class T>
T magnitude(T value) {
  return value < 0 ? static_cast<T>(-static_cast<std::make_unsigned_t<T>>(value)) : value;
}

template <class T>
int first_set(T value) {
  return value == 0 ? 0 : std::countr_zero(static_cast<std::make_unsigned_t<T>>(value)) + 1;
}

constexpr bool kNetworkOrder = std::endian::native == std::endian::big;

}  // namespace

#define BOBBIN_ARITHMETIC(prefix, T)                                         \
  BOBBIN_EXPORT T prefix##abs(T value) noexcept { return magnitude(value); } \
  BOBBIN_EXPORT prefix##div_t prefix##div(T dividend, T divisor) noexcept {  \
    return {dividend / divisor, dividend % divisor};                         \
  }
BOBBIN_ARITHMETIC(, int)
BOBBIN_ARITHMETIC(l, long)
BOBBIN_ARITHMETIC(ll, long long)
BOBBIN_ARITHMETIC(imax, intmax_t)

BOBBIN_EXPORT int ffs(int value) noexcept { return first_set(value); }
BOBBIN_EXPORT int ffsl(long value) noexcept { return first_set(value); }
BOBBIN_EXPORT int ffsll(long long value) noexcept { return first_set(value); }

BOBBIN_EXPORT uint32_t(htonl)(uint32_t value) noexcept {
  return kNetworkOrder ? value : std::byteswap(value);
}
BOBBIN_ALIAS(ntohl, htonl);

BOBBIN_EXPORT uint16_t(htons)(uint16_t value) noexcept {
  return kNetworkOrder ? value : std::byteswap(value);
}
BOBBIN_ALIAS(ntohs, htons);

}  // namespace bobbin::misc
