// nl_langinfo: a locale's conventions by number. libstdc++ builds its facets from them, and
// also asks for glibc's own items, of which some are wide strings and some are numbers.
#include <cstdint>

#include "rt/base/export.h"
#include "rt/libc/locale/current.h"
#include "rt/libc/locale/time_names.h"

namespace bobbin::locale {
namespace {

// Callers read a number through a union with the pointer, so it goes in the pointer's first bytes.
const char* number(std::uint32_t value) {
  const char* pointer = nullptr;
  __builtin_memcpy(static_cast<void*>(&pointer), &value, sizeof value);
  return pointer;
}

// A null `locale` is the current one.
const void* look_up(nl_item item, locale_t locale) {
  const bool utf8 = locale ? is_utf8(locale) : is_utf8();
  const auto within = [=](int first, int last) { return item >= first && item <= last; };
  if (within(ABDAY_1, T_FMT_AMPM)) return time_text(item);
  if (within(_NL_WABDAY_1, _NL_WT_FMT_AMPM))
    return time_text<wchar_t>(item - _NL_WABDAY_1 + ABDAY_1);
  if (within(ALTMON_1, ALTMON_12)) return time_text(item - ALTMON_1 + MON_1);
  if (within(_NL_ABALTMON_1, _NL_ABALTMON_12)) return time_text(item - _NL_ABALTMON_1 + ABMON_1);
  if (within(INT_FRAC_DIGITS, N_SIGN_POSN) || within(INT_P_CS_PRECEDES, INT_N_SIGN_POSN)) {
    return "\377";  // unspecified
  }
  if (const int category = _NL_ITEM_CATEGORY(item);
      item == _NL_LOCALE_NAME(category) && category >= 0 && category <= LC_IDENTIFICATION) {
    return locale ? locale->__names[category] : current_name(category);
  }
  switch (item) {
    case CODESET:
      return utf8 ? "UTF-8" : "ANSI_X3.4-1968";
    case RADIXCHAR:
      return ".";
    case CRNCYSTR:
      return "-";
    case YESEXPR:
      return "^[yY]";
    case NOEXPR:
      return "^[nN]";
    case _DATE_FMT:
      return "%a %b %e %H:%M:%S %Z %Y";
    case _NL_NUMERIC_DECIMAL_POINT_WC:
      return number('.');
    case _NL_CTYPE_MB_CUR_MAX:
      return number(longest_character(utf8));
    case _NL_NUMERIC_THOUSANDS_SEP_WC:
    case _NL_MONETARY_DECIMAL_POINT_WC:
    case _NL_MONETARY_THOUSANDS_SEP_WC:
    case _NL_TIME_ERA_NUM_ENTRIES:
    case _NL_COLLATE_NRULES:
      return number(0);
    default:
      return L"";  // empty, whether it is read as wide or narrow
  }
}

}  // namespace

BOBBIN_EXPORT char* nl_langinfo(nl_item item) noexcept {
  return static_cast<char*>(const_cast<void*>(look_up(item, nullptr)));
}

BOBBIN_EXPORT char* nl_langinfo_l(nl_item item, locale_t locale) {
  return static_cast<char*>(const_cast<void*>(look_up(item, locale)));
}
BOBBIN_ALIAS(__nl_langinfo_l, nl_langinfo_l);

}  // namespace bobbin::locale
