// Choosing a locale: "C", also called "POSIX", or "C.UTF-8".
//
// Any other is refused, as glibc refuses one that is not installed. The name "" asks for the user's
// own locale, and many programs stop when that request fails. So it gets whichever of the two has
// the encoding that the environment names.
#include <errno.h>
#include <limits.h>
#include <locale.h>
#include <stdlib.h>

#include <algorithm>
#include <string_view>

#include "rt/base/export.h"
#include "rt/base/text.h"
#include "rt/kernel/errno.h"
#include "rt/libc/locale/current.h"
#include "rt/libc/locale/tables.h"
#include "rt/libc/posix/environment.h"

namespace bobbin::locale {
namespace {

constexpr char kC[] = "C";
constexpr int kCategories = LC_IDENTIFICATION + 1;
constexpr char kCategoryNames[kCategories][sizeof "LC_IDENTIFICATION"] = {
    "LC_CTYPE",     "LC_NUMERIC",     "LC_TIME",          "LC_COLLATE", "LC_MONETARY",
    "LC_MESSAGES",  "LC_ALL",         "LC_PAPER",         "LC_NAME",    "LC_ADDRESS",
    "LC_TELEPHONE", "LC_MEASUREMENT", "LC_IDENTIFICATION"};

// The struct is public: libstdc++ takes the tables from it. Nothing ever writes or frees this one.
constinit __locale_struct c_locale = [] {
  __locale_struct locale = {{}, kClasses.origin(), kLower.origin(), kUpper.origin(), {}};
  std::ranges::fill(locale.__names, kC);
  return locale;
}();

// What setlocale has chosen. It is all zeros until then, and so needs no relocations.
constinit __locale_struct chosen_globally = {};

__locale_struct& global() { return chosen_globally.__ctype_b ? chosen_globally : c_locale; }

// Removes the text up to the first `separator` from `text`, and returns it.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken(text.data(), std::min(text.find(separator), text.size()));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

// A name is language[.encoding][@modifier]. Case and dashes in the encoding do not count.
bool names_utf8(std::string_view name) {
  take_until(name, '.');
  Text<8> encoding;
  for (const char letter : take_until(name, '@')) {
    const char lower = ascii::to_lower(letter);
    if (letter != '-') encoding.add(std::string_view(&lower, 1));
  }
  return encoding.c_str() == std::string_view("utf8");
}

const char* nearest_to(std::string_view name) {
  if (name == "C.utf8") return "C.utf8";  // as `locale -a` spells it
  return names_utf8(name) ? "C.UTF-8" : kC;
}

std::string_view name_in_environment(int category) {
  for (const char* variable : {"LC_ALL", kCategoryNames[category], "LANG"}) {
    const char* name = posix::find_variable(variable);
    if (name && *name != '\0') return name;
  }
  return kC;
}

// std::locale("") never passes "" on. It reads the environment itself, and asks newlocale for the
// name that it finds there, so that name must stand for "" too.
enum class OwnName { kRefused, kAccepted };

// The name to keep for one category, or null. `name` may be a list: "LC_CTYPE=name;LC_TIME=name".
const char* resolve(int category, std::string_view name, OwnName own) {
  if (name.contains('=')) {
    for (std::string_view list = name; !list.empty();) {
      std::string_view entry = take_until(list, ';');
      if (take_until(entry, '=') == kCategoryNames[category]) return resolve(category, entry, own);
    }
    return nullptr;
  }
  if (name == kC || name == "POSIX") return kC;
  if (name.empty()) return nearest_to(name_in_environment(category));
  if (name.starts_with("C.") && names_utf8(name)) return nearest_to(name);
  for (int other = 0; own == OwnName::kAccepted && other != kCategories; ++other) {
    if (name == name_in_environment(other)) return nearest_to(name);
  }
  return nullptr;
}

bool change(__locale_struct& locale, int categories, std::string_view name, OwnName own) {
  for (int category = 0; category != kCategories; ++category) {
    if ((categories & 1 << category) == 0) continue;
    locale.__names[category] = resolve(category, name, own);
    if (!locale.__names[category]) return false;
  }
  return true;
}

bool is_uniform(const __locale_struct& locale) {
  for (int category = 0; category != kCategories; ++category) {
    if (category != LC_ALL && locale.__names[category] != locale.__names[0]) return false;
  }
  return true;
}

// A name that `resolve` turns into the same locale again.
const char* whole_name(const __locale_struct& locale) {
  if (is_uniform(locale)) return locale.__names[0];
  static constinit auto list = Text<kCategories * sizeof "LC_IDENTIFICATION=C.UTF-8">::zeroed();
  list.clear();
  for (int category = 0; category != kCategories; ++category) {
    if (category == LC_ALL) continue;
    list.add(category == 0 ? "" : ";", kCategoryNames[category], "=", locale.__names[category]);
  }
  return list.c_str();
}

std::nullptr_t refuse(int error) {
  kernel::fail(error);
  return nullptr;
}

// Every C++ program asks for "C" as it starts, and that takes no memory.
locale_t keep(const __locale_struct& locale) {
  if (is_uniform(locale) && locale.__names[0] == kC) return &c_locale;
  auto* copy = static_cast<locale_t>(malloc(sizeof locale));
  if (copy) *copy = locale;
  return copy;
}

}  // namespace

const char* current_name(int category) {
  return (thread_locale ? *thread_locale : global()).__names[category];
}

BOBBIN_EXPORT char* setlocale(int category, const char* name) noexcept {
  if (category < 0 || category >= kCategories) return refuse(EINVAL);
  if (name) {
    __locale_struct changed = global();
    const int categories = category == LC_ALL ? LC_ALL_MASK : 1 << category;
    if (!change(changed, categories, name, OwnName::kRefused)) return refuse(ENOENT);
    chosen_globally = changed;
    global_is_utf8 = is_utf8(&changed);
  }
  return const_cast<char*>(category == LC_ALL ? whole_name(global()) : global().__names[category]);
}

BOBBIN_EXPORT void freelocale(locale_t locale) noexcept {
  if (locale != &c_locale) free(locale);
}

BOBBIN_EXPORT locale_t newlocale(int categories, const char* name, locale_t base) noexcept {
  if (categories == 1 << LC_ALL) categories = LC_ALL_MASK;  // as libstdc++ spells it
  if (!name || (categories & ~LC_ALL_MASK) != 0) return refuse(EINVAL);
  if (!base && name == std::string_view(kC)) return &c_locale;
  __locale_struct changed = base ? *base : c_locale;
  if (!change(changed, categories, name, OwnName::kAccepted)) return refuse(ENOENT);
  if (!base || base == &c_locale) return keep(changed);
  *base = changed;
  return base;
}

BOBBIN_EXPORT locale_t duplocale(locale_t locale) noexcept {
  return keep(locale == LC_GLOBAL_LOCALE ? global() : *locale);
}

BOBBIN_EXPORT locale_t uselocale(locale_t chosen) noexcept {
  locale_t before = thread_locale ? thread_locale : LC_GLOBAL_LOCALE;
  if (chosen) thread_locale = chosen != LC_GLOBAL_LOCALE ? chosen : nullptr;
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
