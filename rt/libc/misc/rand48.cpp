// The drand48 family: x = (a x + c) mod 2^48, with x kept as three shorts, the lowest first.
#include <stdlib.h>

#include <algorithm>
#include <cstdint>

#include "rt/base/export.h"

namespace bobbin::misc {
namespace {

constinit drand48_data shared = {};  // POSIX does not ask for a lock

std::uint64_t join(const unsigned short* parts) {
  return parts[0] | std::uint64_t{parts[1]} << 16 | std::uint64_t{parts[2]} << 32;
}

void split(std::uint64_t value, unsigned short* parts) {
  for (int at = 0; at != 3; ++at) parts[at] = static_cast<unsigned short>(value >> (16 * at));
}

// `__init` is set only while the program has chosen a and c.
std::uint64_t step(unsigned short* state, const drand48_data* data) {
  const std::uint64_t before = join(state);
  split(data->__init != 0 ? before * data->__a + data->__c : before * 0x5deece66d + 11, state);
  return join(state);
}

double fraction(std::uint64_t bits) { return static_cast<double>(bits) * 0x1p-48; }
long non_negative(std::uint64_t bits) { return static_cast<long>(bits >> 17); }
long any_sign(std::uint64_t bits) { return static_cast<std::int32_t>(bits >> 16); }

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
// Each kind of result has a function for the generator's state and one for the caller's.
#define BOBBIN_RAND48(own, given, T, shape)                                           \
  BOBBIN_EXPORT T own##rand48() noexcept { return shape(step(shared.__x, &shared)); } \
  BOBBIN_EXPORT T given##rand48(unsigned short state[3]) noexcept {                   \
    return shape(step(state, &shared));                                               \
  }                                                                                   \
  BOBBIN_EXPORT int given##rand48_r(unsigned short state[3], drand48_data* data,      \
                                    T* result) noexcept {                             \
    *result = shape(step(state, data));                                               \
    return 0;                                                                         \
  }                                                                                   \
  BOBBIN_EXPORT int own##rand48_r(drand48_data* data, T* result) noexcept {           \
    return given##rand48_r(data->__x, data, result);                                  \
  }
BOBBIN_RAND48(d, e, double, fraction)
BOBBIN_RAND48(l, n, long, non_negative)
BOBBIN_RAND48(m, j, long, any_sign)
// NOLINTEND(bugprone-macro-parentheses)

BOBBIN_EXPORT int srand48_r(long seed, drand48_data* data) noexcept {
  split(static_cast<std::uint64_t>(seed) << 16 | 0x330e, data->__x);
  data->__init = 0;
  return 0;
}

BOBBIN_EXPORT int seed48_r(unsigned short seed[3], drand48_data* data) noexcept {
  const std::uint64_t value = join(seed);
  std::copy_n(data->__x, 3, data->__old_x);
  split(value, data->__x);
  data->__init = 0;
  return 0;
}

BOBBIN_EXPORT int lcong48_r(unsigned short parameters[7], drand48_data* data) noexcept {
  std::copy_n(parameters, 3, data->__x);
  data->__a = join(parameters + 3);
  data->__c = parameters[6];
  data->__init = 1;
  return 0;
}

BOBBIN_EXPORT void srand48(long seed) noexcept { srand48_r(seed, &shared); }
BOBBIN_EXPORT void lcong48(unsigned short parameters[7]) noexcept {
  lcong48_r(parameters, &shared);
}

BOBBIN_EXPORT unsigned short* seed48(unsigned short seed[3]) noexcept {
  seed48_r(seed, &shared);
  return shared.__old_x;
}

}  // namespace bobbin::misc
