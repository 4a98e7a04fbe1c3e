// The conversions of <stdlib.h>, <wchar.h> and <uchar.h>.
#include "rt/libc/locale/multibyte.h"

#include <stdio.h>
#include <stdlib.h>
#include <uchar.h>
#include <wchar.h>

#include <cstdint>

#include "rt/base/export.h"
#include "rt/libc/string/fortify.h"

namespace bobbin::locale {
namespace {

using string::check_room;

// Converts a string in either direction, or with a null `to` only measures it.
template <class To, class From>
size_t convert(To* to, const From** source, size_t limit, size_t room) {
  const From* from = *source;
  size_t count = 0;
  for (; limit != 0 && (!to || count != room); --limit, ++from) {
    if (is_tag(*from)) continue;
    if (!ascii::is_ascii(*from)) {
      count = invalid();
      break;
    }
    if (to) to[count] = static_cast<To>(*from);
    if (*from == 0) {
      from = nullptr;
      break;
    }
    ++count;
  }
  if (to) *source = from;
  return count;
}

}  // namespace

BOBBIN_EXPORT size_t __ctype_get_mb_cur_max() noexcept { return 1; }
BOBBIN_EXPORT int mbsinit(const mbstate_t* state) noexcept { return !state || state->__count == 0; }

BOBBIN_EXPORT wint_t btowc(int byte) noexcept {
  return ascii::is_ascii(byte) ? static_cast<wint_t>(byte) : WEOF;
}

BOBBIN_EXPORT int wctob(wint_t code) noexcept {
  return ascii::is_ascii(code) ? static_cast<int>(code) : EOF;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define BOBBIN_CONVERSIONS(name, Wide)                                                             \
  BOBBIN_EXPORT size_t mbrto##name(Wide* to, const char* from, size_t size, mbstate_t*) noexcept { \
    return decode(to, from, size);                                                                 \
  }                                                                                                \
  BOBBIN_EXPORT size_t name##rtomb(char* to, Wide code, mbstate_t*) noexcept {                     \
    return encode(to, code);                                                                       \
  }
BOBBIN_CONVERSIONS(c8, char8_t)
BOBBIN_CONVERSIONS(c16, char16_t)
BOBBIN_CONVERSIONS(c32, char32_t)

BOBBIN_EXPORT size_t mbrtowc(wchar_t* to, const char* from, size_t size, mbstate_t*) noexcept {
  return decode(to, from, size);
}

BOBBIN_EXPORT size_t mbrlen(const char* from, size_t size, mbstate_t*) noexcept {
  return decode<wchar_t>(nullptr, from, size);
}
BOBBIN_ALIAS(__mbrlen, mbrlen);

BOBBIN_EXPORT int mbtowc(wchar_t* to, const char* from, size_t size) noexcept {
  const size_t used = decode(to, from, size);
  return used == kIncomplete ? -1 : static_cast<int>(used);
}

BOBBIN_EXPORT int mblen(const char* from, size_t size) noexcept {
  return mbtowc(nullptr, from, size);
}

BOBBIN_EXPORT int wctomb(char* to, wchar_t code) noexcept {
  return to ? static_cast<int>(encode(to, code)) : 0;
}

BOBBIN_EXPORT size_t __wcrtomb_chk(char* to, wchar_t code, mbstate_t*, size_t room) noexcept {
  check_room(to ? 1 : 0, room);
  return encode(to, code);
}

BOBBIN_EXPORT int __wctomb_chk(char* to, wchar_t code, size_t room) noexcept {
  check_room(to ? 1 : 0, room);
  return wctomb(to, code);
}

// mbsnrtowcs, mbsrtowcs and mbstowcs with their checked forms, and the same the other way round.
#define BOBBIN_STRING_CONVERSIONS(source, From, target, To)                                       \
  BOBBIN_EXPORT size_t source##nrto##target(To* to, const From** from, size_t limit, size_t size, \
                                            mbstate_t*) noexcept {                                \
    return convert(to, from, limit, size);                                                        \
  }                                                                                               \
  BOBBIN_EXPORT size_t source##rto##target(To* to, const From** from, size_t size,                \
                                           mbstate_t*) noexcept {                                 \
    return convert(to, from, SIZE_MAX, size);                                                     \
  }                                                                                               \
  BOBBIN_EXPORT size_t source##to##target(To* to, const From* from, size_t size) noexcept {       \
    return convert(to, &from, SIZE_MAX, size);                                                    \
  }                                                                                               \
  BOBBIN_EXPORT size_t __##source##nrto##target##_chk(                                            \
      To* to, const From** from, size_t limit, size_t size, mbstate_t*, size_t room) noexcept {   \
    return convert(to, from, limit, check_room(size, room));                                      \
  }                                                                                               \
  BOBBIN_EXPORT size_t __##source##rto##target##_chk(To* to, const From** from, size_t size,      \
                                                     mbstate_t*, size_t room) noexcept {          \
    return convert(to, from, SIZE_MAX, check_room(size, room));                                   \
  }                                                                                               \
  BOBBIN_EXPORT size_t __##source##to##target##_chk(To* to, const From* from, size_t size,        \
                                                    size_t room) noexcept {                       \
    return convert(to, &from, SIZE_MAX, check_room(size, room));                                  \
  }
BOBBIN_STRING_CONVERSIONS(mbs, char, wcs, wchar_t)
BOBBIN_STRING_CONVERSIONS(wcs, wchar_t, mbs, char)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace bobbin::locale
