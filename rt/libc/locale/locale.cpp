// Choosing a locale, of which there is one: "C", also called "POSIX".
//
// Any other is refused, as glibc refuses one that is not installed. The name "" asks for the user's
// own locale, and gets "C" whatever LANG says, since many programs stop when that request fails.
#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <unistd.h>

#include <algorithm>
#include <string_view>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"
#include "rt/libc/locale/tables.h"

namespace bobbin::locale {
namespace {

// The struct is public: libstdc++ takes the tables from it. Nothing ever writes or frees this one.
constinit __locale_struct c_locale = [] {
  __locale_struct locale = {{}, kClasses.origin(), kLower.origin(), kUpper.origin(), {}};
  std::ranges::fill(locale.__names, "C");
  return locale;
}();

constinit thread_local bool thread_has_own_locale = false;

bool means_c(std::string_view name) { return name.empty() || name == "C" || name == "POSIX"; }

std::string_view after_equals_sign(std::string_view setting) {
  setting.remove_prefix(setting.find('=') + 1);  // npos + 1 is 0
  return setting;
}

bool is_in_environment(std::string_view name) {
  for (char** entry = environ; entry && *entry; ++entry) {
    const std::string_view setting = *entry;
    const bool selects = setting.starts_with("LANG=") || setting.starts_with("LC_");
    if (selects && after_equals_sign(setting) == name) return true;
  }
  return false;
}

// std::locale("") never passes "" on. It reads the environment itself, and asks for the name that
// it finds there, or for a list such as "LC_CTYPE=name;LC_NUMERIC=name". Those stand for "" too.
bool is_available(std::string_view names) {
  while (!names.empty()) {
    const std::size_t end = std::min(names.find(';'), names.size());
    const std::string_view name = after_equals_sign({names.data(), end});
    if (!means_c(name) && !is_in_environment(name)) return false;
    names.remove_prefix(std::min(end + 1, names.size()));
  }
  return true;
}

std::nullptr_t refuse(int error) {
  kernel::fail(error);
  return nullptr;
}

}  // namespace

BOBBIN_EXPORT char* setlocale(int category, const char* name) noexcept {
  if (category < 0 || category > LC_IDENTIFICATION) return refuse(EINVAL);
  if (name && !means_c(name)) return refuse(ENOENT);
  return const_cast<char*>(c_locale.__names[category]);
}

BOBBIN_EXPORT locale_t newlocale(int categories, const char* name, locale_t /*base*/) noexcept {
  if (categories == 1 << LC_ALL) categories = LC_ALL_MASK;  // as libstdc++ spells it
  if (!name || (categories & ~LC_ALL_MASK) != 0) return refuse(EINVAL);
  return categories == 0 || is_available(name) ? &c_locale : refuse(ENOENT);
}

BOBBIN_EXPORT locale_t duplocale(locale_t) noexcept { return &c_locale; }
BOBBIN_EXPORT void freelocale(locale_t) noexcept {}

BOBBIN_EXPORT locale_t uselocale(locale_t chosen) noexcept {
  locale_t before = thread_has_own_locale ? &c_locale : LC_GLOBAL_LOCALE;
  if (chosen) thread_has_own_locale = chosen != LC_GLOBAL_LOCALE;
  return before;
}

// The names by which libstdc++ calls them.
BOBBIN_ALIAS(__newlocale, newlocale);
BOBBIN_ALIAS(__duplocale, duplocale);
BOBBIN_ALIAS(__freelocale, freelocale);
BOBBIN_ALIAS(__uselocale, uselocale);

BOBBIN_EXPORT lconv* localeconv() noexcept {
  static constinit char point[] = ".";
  constexpr char* kNone = point + 1;
  constexpr char kUnset = CHAR_MAX;
  static constinit lconv conventions = {point,  kNone,  kNone,  kNone,  kNone,  kNone,
                                        kNone,  kNone,  kNone,  kNone,  kUnset, kUnset,
                                        kUnset, kUnset, kUnset, kUnset, kUnset, kUnset,
                                        kUnset, kUnset, kUnset, kUnset, kUnset, kUnset};
  return &conventions;
}

}  // namespace bobbin::locale
