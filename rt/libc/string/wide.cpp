// Measuring, copying and comparing wide strings.
#include <wchar.h>

#include "rt/base/export.h"
#include "rt/libc/string/compare.h"
#include "rt/libc/string/terminated.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT size_t wcslen(const wchar_t* text) noexcept { return enter_widest<Length>(text); }

BOBBIN_JOB_EXPORT size_t wcsnlen(const wchar_t* text, size_t limit) noexcept {
  return enter_widest<BoundedLength>(text, limit);
}

BOBBIN_EXPORT wchar_t* wmemmove(wchar_t* to, const wchar_t* from, size_t count) noexcept {
  return static_cast<wchar_t*>(__builtin_memmove(to, from, count * sizeof(wchar_t)));
}
BOBBIN_ALIAS(wmemcpy, wmemmove);

BOBBIN_EXPORT wchar_t* wmempcpy(wchar_t* to, const wchar_t* from, size_t count) noexcept {
  return copy_exactly(to, from, count);
}

BOBBIN_JOB_EXPORT wchar_t* wmemset(wchar_t* to, wchar_t value, size_t count) noexcept {
  return enter_widest<Fill>(to, value, count);
}

BOBBIN_JOB_EXPORT wchar_t* wcpcpy(wchar_t* to, const wchar_t* from) noexcept {
  return enter_widest<CopyString<true>>(to, from);
}

BOBBIN_JOB_EXPORT wchar_t* wcscpy(wchar_t* to, const wchar_t* from) noexcept {
  return enter_widest<CopyString<false>>(to, from);
}

BOBBIN_JOB_EXPORT wchar_t* wcpncpy(wchar_t* to, const wchar_t* from, size_t count) noexcept {
  return enter_widest<CopyPadded<true>>(to, from, count);
}

BOBBIN_JOB_EXPORT wchar_t* wcsncpy(wchar_t* to, const wchar_t* from, size_t count) noexcept {
  return enter_widest<CopyPadded<false>>(to, from, count);
}

BOBBIN_EXPORT wchar_t* wcscat(wchar_t* to, const wchar_t* from) noexcept {
  return append(to, from);
}

BOBBIN_EXPORT wchar_t* wcsncat(wchar_t* to, const wchar_t* from, size_t limit) noexcept {
  return append(to, from, limit);
}

BOBBIN_EXPORT wchar_t* wcsdup(const wchar_t* text) noexcept {
  return duplicate(text, length_of(text));
}

BOBBIN_JOB_EXPORT int wmemcmp(const wchar_t* left, const wchar_t* right, size_t count) noexcept {
  return enter_widest<Compare>(left, right, count);
}

BOBBIN_JOB_EXPORT int wcsncmp(const wchar_t* left, const wchar_t* right, size_t limit) noexcept {
  return enter_widest<CompareStrings<Exactly>>(left, right, limit);
}

BOBBIN_JOB_EXPORT int wcscmp(const wchar_t* left, const wchar_t* right) noexcept {
  return enter_widest<CompareStrings<Exactly>>(left, right);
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
