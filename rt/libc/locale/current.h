// The locale that a thread is using.
//
// Each category of a locale is "C" or "C.UTF-8". The two differ only in LC_CTYPE: whether text is
// ASCII or UTF-8. So a locale is no more than its names, in the struct that <locale.h> declares.
//
// As in glibc, a program must not call setlocale while other threads depend on the locale.
#pragma once

#include <locale.h>

namespace bobbin::locale {

inline constinit thread_local locale_t thread_locale = nullptr;  // null for the global one
inline constinit bool global_is_utf8 = false;

// The name of one category of the current locale.
const char* current_name(int category);

inline bool is_utf8(locale_t locale) { return locale->__names[LC_CTYPE][1] != '\0'; }
inline bool is_utf8() { return thread_locale ? is_utf8(thread_locale) : global_is_utf8; }

// glibc allows for the six bytes that UTF-8 once had, and programs print this number.
inline unsigned longest_character(bool utf8) { return utf8 ? 6 : 1; }

}  // namespace bobbin::locale
