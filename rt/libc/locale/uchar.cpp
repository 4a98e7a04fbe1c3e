// The conversions of <uchar.h>, where one character may be several units of UTF-8 or UTF-16.
#include <uchar.h>

#include "rt/base/export.h"
#include "rt/libc/locale/multibyte.h"

namespace bobbin::locale {
namespace {

constexpr size_t kFromState = static_cast<size_t>(-3);

// Unit number `index` of a character, or 0 after the last.
template <class Unit>
Unit unit_of(char32_t code, size_t index) {
  if constexpr (sizeof(Unit) == 1) {
    char bytes[kLongestUtf8 + 1] = {};
    encode_utf8(code, bytes);
    return static_cast<Unit>(bytes[index]);
  } else {
    if (code < kFirstPaired) return static_cast<Unit>(index == 0 ? code : 0);
    return static_cast<Unit>(index == 0   ? high_surrogate(code)
                             : index == 1 ? low_surrogate(code)
                                          : 0);
  }
}

// Hands out a unit at a time. In between, the state holds the code, and minus the units given.
template <class Unit>
size_t decode_unit(Unit* to, const char* from, size_t size, mbstate_t* kept) {
  static constinit mbstate_t own_state = {};
  mbstate_t& state = kept ? *kept : own_state;
  char32_t code = state.__value.__wch;
  const size_t given = state.__count < 0 ? static_cast<size_t>(-state.__count) : 0;
  size_t result = kFromState;
  if (given == 0) {
    result = decode_to(&code, from, size, &state);
    if (result >= kIncomplete || !from) return result;
  }
  if (to) *to = unit_of<Unit>(code, given);
  state.__count = unit_of<Unit>(code, given + 1) != 0 ? -static_cast<int>(given + 1) : 0;
  state.__value.__wch = code;
  return result;
}

}  // namespace

BOBBIN_EXPORT size_t mbrtoc8(char8_t* to, const char* from, size_t size,
                             mbstate_t* state) noexcept {
  return decode_unit(to, from, size, state);
}

BOBBIN_EXPORT size_t mbrtoc16(char16_t* to, const char* from, size_t size,
                              mbstate_t* state) noexcept {
  return decode_unit(to, from, size, state);
}

BOBBIN_EXPORT size_t mbrtoc32(char32_t* to, const char* from, size_t size,
                              mbstate_t* state) noexcept {
  return decode_to(to, from, size, state);
}

BOBBIN_EXPORT size_t c8rtomb(char* to, char8_t unit, mbstate_t* kept) noexcept {
  static constinit mbstate_t own_state = {};
  mbstate_t& state = kept ? *kept : own_state;
  if (!to) state = {};
  const char byte = to ? static_cast<char>(unit) : '\0';
  char32_t code = 0;
  const size_t used = decode(code, &byte, 1, state, true);
  if (used == kInvalid) return used;
  return used == kIncomplete ? 0 : encode(to, code);
}

BOBBIN_EXPORT size_t c16rtomb(char* to, char16_t unit, mbstate_t* kept) noexcept {
  static constinit mbstate_t own_state = {};
  mbstate_t& state = kept ? *kept : own_state;
  const char32_t high = state.__count != 0 ? state.__value.__wch : 0;
  state = {};
  if (!to) return 1;
  if (high != 0)
    return is_low_surrogate(unit) ? encode(to, join_surrogates(high, unit)) : invalid();
  if (!is_high_surrogate(unit)) return encode(to, unit);
  state = {1, {unit}};
  return 0;
}

BOBBIN_EXPORT size_t c32rtomb(char* to, char32_t code, mbstate_t*) noexcept {
  return encode(to, code);
}

}  // namespace bobbin::locale
