// <wctype.h>. A wctype_t is a class's bit in the table, and a wctrans_t points to a table of cases.
#include <wchar.h>
#include <wctype.h>

#include <string_view>

#include "rt/base/export.h"
#include "rt/libc/locale/tables.h"

namespace bobbin::locale {

BOBBIN_EXPORT wctype_t wctype(const char* name) noexcept {
#define BOBBIN_CLASS_NAME(known) \
  if (__builtin_strcmp(name, #known) == 0) return _IS##known;
  BOBBIN_EACH_CLASS(BOBBIN_CLASS_NAME)
  return 0;
}

BOBBIN_EXPORT int iswctype(wint_t code, wctype_t type) noexcept {
  return ascii::is_ascii(code) && (kClasses.origin()[code] & type) != 0 ? 1 : 0;
}

#define BOBBIN_WIDE_CLASS_TEST(name)                                        \
  BOBBIN_EXPORT int isw##name(wint_t code) noexcept {                       \
    return ascii::is_ascii(code) ? kClasses.origin()[code] & _IS##name : 0; \
  }                                                                         \
  BOBBIN_EXPORT int isw##name##_l(wint_t code, locale_t) noexcept { return isw##name(code); }
BOBBIN_EACH_CLASS(BOBBIN_WIDE_CLASS_TEST)

BOBBIN_EXPORT wctrans_t wctrans(const char* name) noexcept {
  if (name == std::string_view("tolower")) return kLower.origin();
  return name == std::string_view("toupper") ? kUpper.origin() : nullptr;
}

BOBBIN_EXPORT wint_t towctrans(wint_t code, wctrans_t table) noexcept {
  return table && ascii::is_ascii(code) ? static_cast<wint_t>(table[code]) : code;
}

BOBBIN_EXPORT wint_t towlower(wint_t code) noexcept { return ascii::to_lower(code); }
BOBBIN_EXPORT wint_t towupper(wint_t code) noexcept { return ascii::to_upper(code); }

BOBBIN_EXPORT wctype_t wctype_l(const char* name, locale_t) noexcept { return wctype(name); }
BOBBIN_EXPORT wctrans_t wctrans_l(const char* name, locale_t) noexcept { return wctrans(name); }
BOBBIN_EXPORT wint_t towlower_l(wint_t code, locale_t) noexcept { return ascii::to_lower(code); }
BOBBIN_EXPORT wint_t towupper_l(wint_t code, locale_t) noexcept { return ascii::to_upper(code); }

BOBBIN_EXPORT int iswctype_l(wint_t code, wctype_t type, locale_t) noexcept {
  return iswctype(code, type);
}

BOBBIN_EXPORT wint_t towctrans_l(wint_t code, wctrans_t table, locale_t) noexcept {
  return towctrans(code, table);
}

// The names by which libstdc++ calls them.
BOBBIN_ALIAS(__wctype_l, wctype_l);
BOBBIN_ALIAS(__iswctype_l, iswctype_l);
BOBBIN_ALIAS(__towlower_l, towlower_l);
BOBBIN_ALIAS(__towupper_l, towupper_l);

BOBBIN_EXPORT int wcwidth(wchar_t code) noexcept {
  if (code == 0) return 0;
  return ascii::is_between(code, ' ', '~') ? 1 : -1;
}

BOBBIN_EXPORT int wcswidth(const wchar_t* text, size_t limit) noexcept {
  int width = 0;
  for (; limit != 0 && *text != 0; --limit, ++text, ++width) {
    if (wcwidth(*text) < 0) return -1;
  }
  return width;
}

}  // namespace bobbin::locale
