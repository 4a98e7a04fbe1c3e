// Other orders of strings than that of their bytes. Both locales collate by bytes.
#include <string.h>

#include "rt/base/export.h"
#include "rt/libc/string/compare.h"
#include "rt/libc/string/terminated.h"

namespace bobbin::string {

BOBBIN_JOB_EXPORT int strcasecmp(const char* left, const char* right) noexcept {
  return enter_widest<CompareStrings<IgnoringCase>>(left, right);
}

BOBBIN_JOB_EXPORT int strncasecmp(const char* left, const char* right, size_t limit) noexcept {
  return enter_widest<CompareStrings<IgnoringCase>>(left, right, limit);
}

BOBBIN_EXPORT int strcoll(const char* left, const char* right) noexcept {
  return strcmp(left, right);
}

BOBBIN_EXPORT size_t strxfrm(char* to, const char* from, size_t room) noexcept {
  return make_sorting_key(to, from, room);
}

BOBBIN_EXPORT int strcasecmp_l(const char* left, const char* right, locale_t) noexcept {
  return strcasecmp(left, right);
}

BOBBIN_EXPORT int strncasecmp_l(const char* left, const char* right, size_t limit,
                                locale_t) noexcept {
  return strncasecmp(left, right, limit);
}

BOBBIN_EXPORT int strcoll_l(const char* left, const char* right, locale_t) noexcept {
  return strcoll(left, right);
}
BOBBIN_ALIAS(__strcoll_l, strcoll_l);

BOBBIN_EXPORT size_t strxfrm_l(char* to, const char* from, size_t room, locale_t) noexcept {
  return strxfrm(to, from, room);
}
BOBBIN_ALIAS(__strxfrm_l, strxfrm_l);

// Runs of digits compare as numbers, and those with a leading zero as fractions:
// 000 < 00 < 01 < 010 < 09 < 0 < 1 < 9 < 10.
BOBBIN_EXPORT int strverscmp(const char* left, const char* right) noexcept {
  size_t at = 0;
  size_t run = 0;  // where the digits that both strings have before `at` begin
  bool only_zeros = true;
  for (; left[at] == right[at]; ++at) {
    if (left[at] == '\0') return 0;
    if (!ascii::is_digit(left[at])) run = at + 1;
    only_zeros = run > at || (only_zeros && left[at] == '0');
  }
  const int by_bytes = order(left[at], right[at]);
  const auto is_integer = [](char first) { return first != '0' && ascii::is_digit(first); };

  if (is_integer(left[run]) && is_integer(right[run])) {
    while (ascii::is_digit(left[at]) && ascii::is_digit(right[at])) ++at;
  } else if (run == at || !only_zeros) {
    return by_bytes;
  }
  // The longer integer is the greater, but a digit after nothing but zeros makes a smaller
  // fraction.
  const int longer = int{ascii::is_digit(left[at])} - int{ascii::is_digit(right[at])};
  if (longer == 0) return by_bytes;
  return left[run] == '0' ? -longer : longer;
}

}  // namespace bobbin::string
