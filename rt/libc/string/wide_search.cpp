// Searching wide strings.
//
// In C++, <wchar.h> declares overloads in place of some of these functions, so it is not included.
#include "rt/base/export.h"
#include "rt/libc/string/search.h"

namespace bobbin::string {

BOBBIN_EXPORT wchar_t* wmemchr(const wchar_t* text, wchar_t wanted, std::size_t count) noexcept {
  const std::size_t at = find_wide(text, wanted, count);
  return at < count ? const_cast<wchar_t*>(text + at) : nullptr;
}

BOBBIN_EXPORT wchar_t* wcschrnul(const wchar_t* text, wchar_t wanted) noexcept {
  return const_cast<wchar_t*>(text + find_wide<true>(text, wanted, SIZE_MAX));
}

BOBBIN_EXPORT wchar_t* wcschr(const wchar_t* text, wchar_t wanted) noexcept {
  wchar_t* found = wcschrnul(text, wanted);
  return *found == wanted ? found : nullptr;
}

BOBBIN_EXPORT wchar_t* wcsrchr(const wchar_t* text, wchar_t wanted) noexcept {
  if (wanted == 0) return wcschrnul(text, 0);
  wchar_t* last = nullptr;
  for (wchar_t* next = wcschrnul(text, wanted); *next != 0; next = wcschrnul(next + 1, wanted)) {
    last = next;
  }
  return last;
}

BOBBIN_EXPORT wchar_t* wcsstr(const wchar_t* text, const wchar_t* needle) noexcept {
  return search_string(text, needle,
                       [](auto window, auto wanted) { return TwoWay(wanted).find_in(window); });
}
BOBBIN_ALIAS(wcswcs, wcsstr);

BOBBIN_EXPORT std::size_t wcsspn(const wchar_t* text, const wchar_t* members) noexcept {
  return count_inside(text, members);
}

BOBBIN_EXPORT std::size_t wcscspn(const wchar_t* text, const wchar_t* members) noexcept {
  return count_outside(text, members);
}

BOBBIN_EXPORT wchar_t* wcspbrk(const wchar_t* text, const wchar_t* members) noexcept {
  return find_any(text, members);
}

BOBBIN_EXPORT wchar_t* wcstok(wchar_t* text, const wchar_t* separators, wchar_t** rest) noexcept {
  return next_token(text, separators, rest);
}

}  // namespace bobbin::string
