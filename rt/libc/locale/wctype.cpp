// <wctype.h>. A wctype_t is a class's bit in the table, and a wctrans_t points to a table of cases.
#include <wchar.h>
#include <wctype.h>

#include <bit>
#include <string_view>

#include "rt/base/export.h"
#include "rt/libc/locale/current.h"
#include "rt/libc/locale/tables.h"
#include "rt/libc/locale/unicode.h"

namespace bobbin::locale {
namespace {

// A null `locale` is the current one. For ASCII, neither is looked at.
bool needs_unicode(wint_t code, locale_t locale) {
  return !ascii::is_ascii(code) && (locale ? is_utf8(locale) : is_utf8());
}

int classes_in(locale_t locale, wint_t code) {
  if (needs_unicode(code, locale)) return unicode_kind(code).classes;
  return ascii::is_ascii(code) ? kClasses.origin()[code] : 0;
}

wint_t lower_in(locale_t locale, wint_t code) {
  return needs_unicode(code, locale) ? wint_t{unicode_lower(code)} : ascii::to_lower(code);
}

wint_t upper_in(locale_t locale, wint_t code) {
  return needs_unicode(code, locale) ? wint_t{unicode_upper(code)} : ascii::to_upper(code);
}

wint_t change_case_in(locale_t locale, wint_t code, wctrans_t table) {
  if (!table) return code;
  return table == kLower.origin() ? lower_in(locale, code) : upper_in(locale, code);
}

int compare_ignoring_case(locale_t locale, const wchar_t* left, const wchar_t* right,
                          size_t limit) {
  for (size_t at = 0; at != limit; ++at) {
    const wint_t ours = lower_in(locale, static_cast<wint_t>(left[at]));
    const wint_t theirs = lower_in(locale, static_cast<wint_t>(right[at]));
    if (ours != theirs || ours == 0) return static_cast<int>(ours - theirs);
  }
  return 0;
}

}  // namespace

BOBBIN_EXPORT wctype_t wctype(const char* name) noexcept {
#define BOBBIN_CLASS_NAME(known) \
  if (__builtin_strcmp(name, #known) == 0) return _IS##known;
  BOBBIN_EACH_CLASS(BOBBIN_CLASS_NAME)
  return 0;
}

BOBBIN_EXPORT int iswctype(wint_t code, wctype_t type) noexcept {
  return (static_cast<wctype_t>(classes_in(nullptr, code)) & type) != 0 ? 1 : 0;
}

#define BOBBIN_WIDE_CLASS_TEST(name)                                       \
  BOBBIN_EXPORT int isw##name(wint_t code) noexcept {                      \
    return classes_in(nullptr, code) & _IS##name;                          \
  }                                                                        \
  BOBBIN_EXPORT int isw##name##_l(wint_t code, locale_t locale) noexcept { \
    return classes_in(locale, code) & _IS##name;                           \
  }
BOBBIN_EACH_CLASS(BOBBIN_WIDE_CLASS_TEST)

BOBBIN_EXPORT wctrans_t wctrans(const char* name) noexcept {
  if (name == std::string_view("tolower")) return kLower.origin();
  return name == std::string_view("toupper") ? kUpper.origin() : nullptr;
}

BOBBIN_EXPORT wint_t towctrans(wint_t code, wctrans_t table) noexcept {
  return change_case_in(nullptr, code, table);
}

BOBBIN_EXPORT wint_t towlower(wint_t code) noexcept { return lower_in(nullptr, code); }
BOBBIN_EXPORT wint_t towupper(wint_t code) noexcept { return upper_in(nullptr, code); }

BOBBIN_EXPORT wctype_t wctype_l(const char* name, locale_t) noexcept { return wctype(name); }
BOBBIN_EXPORT wctrans_t wctrans_l(const char* name, locale_t) noexcept { return wctrans(name); }
BOBBIN_EXPORT wint_t towlower_l(wint_t code, locale_t locale) noexcept {
  return lower_in(locale, code);
}
BOBBIN_EXPORT wint_t towupper_l(wint_t code, locale_t locale) noexcept {
  return upper_in(locale, code);
}

BOBBIN_EXPORT int iswctype_l(wint_t code, wctype_t type, locale_t locale) noexcept {
  return (static_cast<wctype_t>(classes_in(locale, code)) & type) != 0 ? 1 : 0;
}

BOBBIN_EXPORT wint_t towctrans_l(wint_t code, wctrans_t table, locale_t locale) noexcept {
  return change_case_in(locale, code, table);
}

// The names by which libstdc++ calls them.
BOBBIN_ALIAS(__wctype_l, wctype_l);
BOBBIN_ALIAS(__iswctype_l, iswctype_l);
BOBBIN_ALIAS(__towlower_l, towlower_l);
BOBBIN_ALIAS(__towupper_l, towupper_l);

BOBBIN_EXPORT int wcscasecmp(const wchar_t* left, const wchar_t* right) noexcept {
  return compare_ignoring_case(nullptr, left, right, SIZE_MAX);
}

BOBBIN_EXPORT int wcsncasecmp(const wchar_t* left, const wchar_t* right, size_t limit) noexcept {
  return compare_ignoring_case(nullptr, left, right, limit);
}

BOBBIN_EXPORT int wcscasecmp_l(const wchar_t* left, const wchar_t* right,
                               locale_t locale) noexcept {
  return compare_ignoring_case(locale, left, right, SIZE_MAX);
}

BOBBIN_EXPORT int wcsncasecmp_l(const wchar_t* left, const wchar_t* right, size_t limit,
                                locale_t locale) noexcept {
  return compare_ignoring_case(locale, left, right, limit);
}

BOBBIN_EXPORT int wcwidth(wchar_t code) noexcept {
  if (code == 0) return 0;
  const auto wide = std::bit_cast<wint_t>(code);
  if (needs_unicode(wide, nullptr)) return unicode_kind(wide).width;
  return ascii::is_between(code, ' ', '~') ? 1 : -1;
}

BOBBIN_EXPORT int wcswidth(const wchar_t* text, size_t limit) noexcept {
  int width = 0;
  for (; limit != 0 && *text != 0; --limit, ++text) {
    const int columns = wcwidth(*text);
    if (columns < 0) return -1;
    width += columns;
  }
  return width;
}

}  // namespace bobbin::locale
