// The conversions of <stdlib.h> and <wchar.h>.
#include "rt/libc/locale/multibyte.h"

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include <cstdint>

#include "rt/base/export.h"
#include "rt/libc/string/fortify.h"

namespace bobbin::locale {
namespace {

using string::check_room;

// The two `convert`s take at most `limit` units and write at most `room`. With a null `to` they
// only measure, and change nothing.
size_t convert(wchar_t* to, const char** source, size_t limit, size_t room, mbstate_t* kept) {
  static constinit mbstate_t own_state = {};
  if (!kept) kept = &own_state;
  mbstate_t state = *kept;
  const bool utf8 = is_utf8();
  const char* from = *source;
  size_t count = 0;
  for (; limit != 0 && (!to || count != room); ++count) {
    char32_t code = 0;
    const size_t used = decode(code, from, limit, state, utf8);
    if (used >= kIncomplete) {
      if (used == kIncomplete) from += limit;
      if (used == kInvalid) count = kInvalid;
      break;
    }
    if (to) to[count] = static_cast<wchar_t>(code);
    from = code != 0 ? from + used : nullptr;
    if (!from) break;
    limit -= used;
  }
  if (to) {
    *source = from;
    *kept = state;
  }
  return count;
}

size_t convert(char* to, const wchar_t** source, size_t limit, size_t room, mbstate_t* /*kept*/) {
  const wchar_t* from = *source;
  size_t count = 0;
  for (; limit != 0 && (!to || count != room); --limit, ++from) {
    char spare[kLongestUtf8];  // near the end, a character is written only once it is known to fit
    const bool direct = to && room - count >= kLongestUtf8;
    const size_t size = encode(direct ? to + count : spare, static_cast<char32_t>(*from));
    if (size == kInvalid) {
      count = kInvalid;
      break;
    }
    if (to && !direct) {
      if (size > room - count) break;
      __builtin_memcpy(to + count, spare, size);
    }
    if (*from == 0) {
      from = nullptr;
      break;
    }
    count += size;
  }
  if (to) *source = from;
  return count;
}

size_t convert_afresh(auto* to, const auto* from, size_t room) {
  mbstate_t state = {};
  return convert(to, &from, SIZE_MAX, room, &state);
}

size_t encode_checked(char* to, wchar_t code, size_t room) {
  char bytes[kLongestUtf8];
  const size_t size = encode(to ? bytes : nullptr, static_cast<char32_t>(code));
  if (to && size != kInvalid) __builtin_memcpy(to, bytes, check_room(size, room));
  return size;
}

}  // namespace

size_t decode_in_parts(char32_t& code, const char* from, size_t size, mbstate_t& state) {
  for (size_t used = 0; used != size;) {
    const size_t held = static_cast<size_t>(state.__count) % kLongestUtf8;
    state.__value.__wchb[held] = from[used++];
    const Decoded next = decode_utf8(state.__value.__wchb, held + 1);
    state.__count = next.error == EINVAL ? static_cast<int>(held) + 1 : 0;
    code = next.code;
    if (next.error != EINVAL) return next.error == 0 ? used : invalid();
  }
  return kIncomplete;
}

BOBBIN_EXPORT size_t __ctype_get_mb_cur_max() noexcept { return longest_character(is_utf8()); }
BOBBIN_EXPORT int mbsinit(const mbstate_t* state) noexcept { return !state || state->__count == 0; }

BOBBIN_EXPORT wint_t btowc(int byte) noexcept {
  return ascii::is_ascii(byte) ? static_cast<wint_t>(byte) : WEOF;
}

BOBBIN_EXPORT int wctob(wint_t code) noexcept {
  return ascii::is_ascii(code) ? static_cast<int>(code) : EOF;
}

BOBBIN_EXPORT size_t mbrtowc(wchar_t* to, const char* from, size_t size,
                             mbstate_t* state) noexcept {
  return decode_to(to, from, size, state);
}

BOBBIN_EXPORT size_t mbrlen(const char* from, size_t size, mbstate_t* state) noexcept {
  static constinit mbstate_t own_state = {};
  return decode_to<wchar_t>(nullptr, from, size, state ? state : &own_state);
}
BOBBIN_ALIAS(__mbrlen, mbrlen);

BOBBIN_EXPORT int mbtowc(wchar_t* to, const char* from, size_t size) noexcept {
  mbstate_t state = {};
  const size_t used = decode_to(to, from, size, &state);
  return used == kIncomplete ? -1 : static_cast<int>(used);
}

BOBBIN_EXPORT int mblen(const char* from, size_t size) noexcept {
  return mbtowc(nullptr, from, size);
}

BOBBIN_EXPORT int wctomb(char* to, wchar_t code) noexcept {
  return to ? static_cast<int>(encode(to, static_cast<char32_t>(code))) : 0;
}

BOBBIN_EXPORT size_t __wcrtomb_chk(char* to, wchar_t code, mbstate_t*, size_t room) noexcept {
  return encode_checked(to, code, room);
}

BOBBIN_EXPORT int __wctomb_chk(char* to, wchar_t code, size_t room) noexcept {
  return to ? static_cast<int>(encode_checked(to, code, room)) : 0;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
// mbsnrtowcs, mbsrtowcs and mbstowcs with their checked forms, and the same the other way round.
#define BOBBIN_STRING_CONVERSIONS(source, From, target, To)                                       \
  BOBBIN_EXPORT size_t source##nrto##target(To* to, const From** from, size_t limit, size_t size, \
                                            mbstate_t* state) noexcept {                          \
    return convert(to, from, limit, size, state);                                                 \
  }                                                                                               \
  BOBBIN_EXPORT size_t source##rto##target(To* to, const From** from, size_t size,                \
                                           mbstate_t* state) noexcept {                           \
    return convert(to, from, SIZE_MAX, size, state);                                              \
  }                                                                                               \
  BOBBIN_EXPORT size_t source##to##target(To* to, const From* from, size_t size) noexcept {       \
    return convert_afresh(to, from, size);                                                        \
  }                                                                                               \
  BOBBIN_EXPORT size_t __##source##nrto##target##_chk(To* to, const From** from, size_t limit,    \
                                                      size_t size, mbstate_t* state,              \
                                                      size_t room) noexcept {                     \
    return convert(to, from, limit, check_room(size, room), state);                               \
  }                                                                                               \
  BOBBIN_EXPORT size_t __##source##rto##target##_chk(To* to, const From** from, size_t size,      \
                                                     mbstate_t* state, size_t room) noexcept {    \
    return convert(to, from, SIZE_MAX, check_room(size, room), state);                            \
  }                                                                                               \
  BOBBIN_EXPORT size_t __##source##to##target##_chk(To* to, const From* from, size_t size,        \
                                                    size_t room) noexcept {                       \
    return convert_afresh(to, from, check_room(size, room));                                      \
  }
BOBBIN_STRING_CONVERSIONS(mbs, char, wcs, wchar_t)
BOBBIN_STRING_CONVERSIONS(wcs, wchar_t, mbs, char)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace bobbin::locale
