// Searching wide strings.
//
// In C++, <wchar.h> declares overloads in place of some of these functions, so it is not included.
#include "rt/base/export.h"
#include "rt/libc/string/search.h"
#include "rt/libc/string/span.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT wchar_t* wmemchr(const wchar_t* text, wchar_t wanted,
                                   std::size_t count) noexcept {
  return enter_widest<Find>(text, wanted, count);
}

BOBBIN_JOB_EXPORT wchar_t* wcschrnul(const wchar_t* text, wchar_t wanted) noexcept {
  return enter_widest<FindOrEnd>(text, wanted);
}

BOBBIN_JOB_EXPORT wchar_t* wcschr(const wchar_t* text, wchar_t wanted) noexcept {
  return enter_widest<FindInString>(text, wanted);
}

BOBBIN_JOB_EXPORT wchar_t* wcsrchr(const wchar_t* text, wchar_t wanted) noexcept {
  return enter_widest<FindLastInString>(text, wanted);
}

BOBBIN_JOB_EXPORT wchar_t* wcsstr(const wchar_t* text, const wchar_t* needle) noexcept {
  return enter_widest<SearchString>(text, needle);
}
BOBBIN_ALIAS(wcswcs, wcsstr);

BOBBIN_JOB_EXPORT std::size_t wcsspn(const wchar_t* text, const wchar_t* members) noexcept {
  return enter_widest<Span<true>>(text, members);
}

BOBBIN_JOB_EXPORT std::size_t wcscspn(const wchar_t* text, const wchar_t* members) noexcept {
  return enter_widest<Span<false>>(text, members);
}

BOBBIN_EXPORT wchar_t* wcspbrk(const wchar_t* text, const wchar_t* members) noexcept {
  return find_any(text, members);
}

BOBBIN_EXPORT wchar_t* wcstok(wchar_t* text, const wchar_t* separators, wchar_t** rest) noexcept {
  return next_token(text, separators, rest);
}

}  // namespace bobbin::string
