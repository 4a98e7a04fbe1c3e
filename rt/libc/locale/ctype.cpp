// <ctype.h>. Both locales classify bytes alike, so all threads share the pointers to the tables.
#include "rt/base/export.h"
#include "rt/libc/locale/tables.h"

namespace bobbin::locale {

BOBBIN_EXPORT const unsigned short** __ctype_b_loc() noexcept {
  static constinit const std::uint16_t* table = kClasses.origin();
  return &table;
}

BOBBIN_EXPORT const std::int32_t** __ctype_tolower_loc() noexcept {
  static constinit const std::int32_t* table = kLower.origin();
  return &table;
}

BOBBIN_EXPORT const std::int32_t** __ctype_toupper_loc() noexcept {
  static constinit const std::int32_t* table = kUpper.origin();
  return &table;
}

#define BOBBIN_CLASS_TEST(name)                                                              \
  BOBBIN_EXPORT int is##name(int code) noexcept { return kClasses.at(code, 0) & _IS##name; } \
  BOBBIN_EXPORT int(is##name##_l)(int code, locale_t) noexcept { return is##name(code); }
BOBBIN_EACH_CLASS(BOBBIN_CLASS_TEST)

BOBBIN_EXPORT int tolower(int code) noexcept { return kLower.at(code, code); }
BOBBIN_EXPORT int toupper(int code) noexcept { return kUpper.at(code, code); }
BOBBIN_EXPORT int(tolower_l)(int code, locale_t) noexcept { return tolower(code); }
BOBBIN_EXPORT int(toupper_l)(int code, locale_t) noexcept { return toupper(code); }
BOBBIN_ALIAS(_tolower, tolower);
BOBBIN_ALIAS(_toupper, toupper);

BOBBIN_EXPORT int(isascii)(int code) noexcept { return ascii::is_ascii(code) ? 1 : 0; }
BOBBIN_EXPORT int(toascii)(int code) noexcept { return code & 0x7f; }

}  // namespace bobbin::locale
