// Measuring, copying and comparing wide strings.
#include <wchar.h>

#include "rt/base/export.h"
#include "rt/libc/string/compare.h"
#include "rt/libc/string/terminated.h"

namespace bobbin::string {

BOBBIN_EXPORT size_t wcslen(const wchar_t* text) noexcept { return length_of(text); }

BOBBIN_EXPORT size_t wcsnlen(const wchar_t* text, size_t limit) noexcept {
  return bounded_length(text, limit);
}

BOBBIN_EXPORT wchar_t* wmemmove(wchar_t* to, const wchar_t* from, size_t count) noexcept {
  return static_cast<wchar_t*>(__builtin_memmove(to, from, count * sizeof(wchar_t)));
}
BOBBIN_ALIAS(wmemcpy, wmemmove);

BOBBIN_EXPORT wchar_t* wmempcpy(wchar_t* to, const wchar_t* from, size_t count) noexcept {
  return copy_exactly(to, from, count);
}

// Beyond the first few characters, each step copies all that is filled so far.
BOBBIN_EXPORT wchar_t* wmemset(wchar_t* to, wchar_t value, size_t count) noexcept {
  size_t filled = 0;
  for (; filled != count && filled != 16; ++filled) to[filled] = value;
  for (; filled < count; filled *= 2) {
    copy_exactly(to + filled, to, filled < count - filled ? filled : count - filled);
  }
  return to;
}

BOBBIN_EXPORT wchar_t* wcpcpy(wchar_t* to, const wchar_t* from) noexcept { return copy(to, from); }

BOBBIN_EXPORT wchar_t* wcscpy(wchar_t* to, const wchar_t* from) noexcept {
  copy(to, from);
  return to;
}

BOBBIN_EXPORT wchar_t* wcpncpy(wchar_t* to, const wchar_t* from, size_t count) noexcept {
  return copy_padded(to, from, count);
}

BOBBIN_EXPORT wchar_t* wcsncpy(wchar_t* to, const wchar_t* from, size_t count) noexcept {
  copy_padded(to, from, count);
  return to;
}

BOBBIN_EXPORT wchar_t* wcscat(wchar_t* to, const wchar_t* from) noexcept {
  copy(to + length_of(to), from);
  return to;
}

BOBBIN_EXPORT wchar_t* wcsncat(wchar_t* to, const wchar_t* from, size_t limit) noexcept {
  copy_bounded(to + length_of(to), from, limit);
  return to;
}

BOBBIN_EXPORT wchar_t* wcsdup(const wchar_t* text) noexcept {
  return duplicate(text, length_of(text));
}

BOBBIN_EXPORT int wmemcmp(const wchar_t* left, const wchar_t* right, size_t count) noexcept {
  // memcmp passes over equal stretches quickly, but its order is that of bytes.
  constexpr size_t kStretch = 64;
  size_t at = 0;
  while (at != count) {
    const size_t stretch = std::min(count - at, kStretch);
    if (__builtin_memcmp(left + at, right + at, stretch * sizeof(wchar_t)) != 0) break;
    at += stretch;
  }
  for (; at != count; ++at) {
    if (left[at] != right[at]) return left[at] < right[at] ? -1 : 1;
  }
  return 0;
}

BOBBIN_EXPORT int wcsncmp(const wchar_t* left, const wchar_t* right, size_t limit) noexcept {
  if (limit == 0) return 0;
  return compare_strings<ByWideCharacters>(reinterpret_cast<const char*>(left),
                                           reinterpret_cast<const char*>(right), wide_bytes(limit));
}

BOBBIN_EXPORT int wcscmp(const wchar_t* left, const wchar_t* right) noexcept {
  return wcsncmp(left, right, SIZE_MAX);
}
BOBBIN_ALIAS(wcscoll, wcscmp);

BOBBIN_EXPORT size_t wcsxfrm(wchar_t* to, const wchar_t* from, size_t room) noexcept {
  return make_sorting_key(to, from, room);
}

BOBBIN_EXPORT int wcscoll_l(const wchar_t* left, const wchar_t* right, locale_t) noexcept {
  return wcscmp(left, right);
}
BOBBIN_ALIAS(__wcscoll_l, wcscoll_l);

BOBBIN_EXPORT size_t wcsxfrm_l(wchar_t* to, const wchar_t* from, size_t room, locale_t) noexcept {
  return wcsxfrm(to, from, room);
}
BOBBIN_ALIAS(__wcsxfrm_l, wcsxfrm_l);

}  // namespace bobbin::string
