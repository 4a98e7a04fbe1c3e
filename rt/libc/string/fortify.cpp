// The checked forms of the functions that write strings. See fortify.h.
#include "rt/libc/string/fortify.h"

#include <string.h>
#include <wchar.h>

#include "rt/base/export.h"
#include "rt/libc/string/terminated.h"

namespace bobbin::string {
namespace {

// Copies at most `limit` characters and a null to `to + used`, and returns where the null is.
template <class Char>
Char* put(Char* to, size_t used, const Char* from, size_t limit, size_t room) {
  const size_t count = bounded_length(from, limit);
  check_room(used + count + 1, room);
  Char* end = copy_exactly(to + used, from, count);
  *end = 0;
  return end;
}

}  // namespace

// These take a count, which must fit.
#define BOBBIN_CHECKED(name, To, From)                                                    \
  BOBBIN_EXPORT To __##name##_chk(To to, From from, size_t count, size_t room) noexcept { \
    return name(to, from, check_room(count, room));                                       \
  }
BOBBIN_CHECKED(memcpy, void*, const void*)
BOBBIN_CHECKED(memmove, void*, const void*)
BOBBIN_CHECKED(mempcpy, void*, const void*)
BOBBIN_CHECKED(memset, void*, int)
BOBBIN_CHECKED(strncpy, char*, const char*)
BOBBIN_CHECKED(stpncpy, char*, const char*)
BOBBIN_CHECKED(wmemcpy, wchar_t*, const wchar_t*)
BOBBIN_CHECKED(wmemmove, wchar_t*, const wchar_t*)
BOBBIN_CHECKED(wmempcpy, wchar_t*, const wchar_t*)
BOBBIN_CHECKED(wmemset, wchar_t*, wchar_t)
BOBBIN_CHECKED(wcsncpy, wchar_t*, const wchar_t*)
BOBBIN_CHECKED(wcpncpy, wchar_t*, const wchar_t*)

BOBBIN_EXPORT void __explicit_bzero_chk(void* to, size_t size, size_t room) noexcept {
  explicit_bzero(to, check_room(size, room));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
// These take a string, which must fit.
#define BOBBIN_CHECKED_STRINGS(Char, copy_to_end, prefix)                                       \
  BOBBIN_EXPORT Char* __##copy_to_end##_chk(Char* to, const Char* from, size_t room) noexcept { \
    return put(to, 0, from, PTRDIFF_MAX, room);                                                 \
  }                                                                                             \
  BOBBIN_EXPORT Char* __##prefix##cpy_chk(Char* to, const Char* from, size_t room) noexcept {   \
    put(to, 0, from, PTRDIFF_MAX, room);                                                        \
    return to;                                                                                  \
  }                                                                                             \
  BOBBIN_EXPORT Char* __##prefix##ncat_chk(Char* to, const Char* from, size_t limit,            \
                                           size_t room) noexcept {                              \
    put(to, bounded_length(to, room), from, limit, room);                                       \
    return to;                                                                                  \
  }                                                                                             \
  BOBBIN_EXPORT Char* __##prefix##cat_chk(Char* to, const Char* from, size_t room) noexcept {   \
    return __##prefix##ncat_chk(to, from, PTRDIFF_MAX, room);                                   \
  }
BOBBIN_CHECKED_STRINGS(char, stpcpy, str)
BOBBIN_CHECKED_STRINGS(wchar_t, wcpcpy, wcs)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace bobbin::string
