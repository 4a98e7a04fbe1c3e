// Converting one character between bytes and its code, in ASCII or UTF-8 as the locale says.
//
// Neither encoding has shift states. An mbstate_t only holds the bytes of a character that has
// begun to arrive: `__count` of them, in `__value`.
#pragma once

#include <errno.h>
#include <stddef.h>
#include <wchar.h>

#include "rt/kernel/errno.h"
#include "rt/libc/locale/ascii.h"
#include "rt/libc/locale/current.h"
#include "rt/libc/locale/utf8.h"

namespace bobbin::locale {

inline constexpr size_t kInvalid = static_cast<size_t>(-1);
inline constexpr size_t kIncomplete = static_cast<size_t>(-2);

inline size_t invalid() { return static_cast<size_t>(kernel::fail(EILSEQ)); }

// Adds bytes to those in `state` until they make a character, as `decode` does.
size_t decode_in_parts(char32_t& code, const char* from, size_t size, mbstate_t& state);

// Returns how many bytes it took, kIncomplete if all went into `state`, or kInvalid.
inline size_t decode(char32_t& code, const char* from, size_t size, mbstate_t& state, bool utf8) {
  if (state.__count == 0 && size != 0) [[likely]] {
    if (!utf8 && !ascii::is_ascii(*from)) return invalid();
    const Decoded whole = decode_utf8(from, size);
    code = whole.code;
    if (whole.error == 0) return whole.size;
  }
  return decode_in_parts(code, from, size, state);
}

// Returns how many bytes it wrote, or kInvalid.
inline size_t encode(char* to, char32_t code) {
  if (!to) return 1;
  if (ascii::is_ascii(code) || (is_utf8() && is_character(code))) return encode_utf8(code, to);
  const bool is_language_tag = code >> 7 == 0xe0000 >> 7;  // glibc drops these instead of refusing
  return is_language_tag ? 0 : invalid();
}

// mbrtowc for any type of character. A null `state` selects one that belongs to the type.
template <class Wide>
size_t decode_to(Wide* to, const char* from, size_t size, mbstate_t* state) {
  static constinit mbstate_t own_state = {};
  if (!from) return decode_to<Wide>(nullptr, "", 1, state);
  char32_t code = 0;
  const size_t used = decode(code, from, size, state ? *state : own_state, is_utf8());
  if (used >= kIncomplete) return used;
  if (to) *to = static_cast<Wide>(code);
  return code != 0 ? used : 0;
}

}  // namespace bobbin::locale
