// Operations on null-terminated strings, written once for char and wchar_t.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "rt/libc/locale/ascii.h"
#include "rt/libc/string/move.h"
#include "rt/libc/string/scan.h"

// Not every file that needs these can include their headers.
#pragma GCC visibility push(default)
extern "C" {
std::size_t strnlen(const char* text, std::size_t limit) noexcept;
std::size_t wcslen(const wchar_t* text) noexcept;
std::size_t wcsnlen(const wchar_t* text, std::size_t limit) noexcept;
std::size_t wcsspn(const wchar_t* text, const wchar_t* members) noexcept;
std::size_t wcscspn(const wchar_t* text, const wchar_t* members) noexcept;
}
#pragma GCC visibility pop

namespace bobbin::string {

// Each of these is a large job, so the templates below call its one copy.
inline auto length_of(const char* text) { return __builtin_strlen(text); }
inline auto length_of(const wchar_t* text) { return wcslen(text); }
inline auto bounded_length(const char* text, std::size_t limit) { return strnlen(text, limit); }
inline auto bounded_length(const wchar_t* text, std::size_t limit) { return wcsnlen(text, limit); }
inline auto count_inside(const char* text, const char* set) { return __builtin_strspn(text, set); }
inline auto count_inside(const wchar_t* text, const wchar_t* set) { return wcsspn(text, set); }
inline auto count_outside(const char* text, const char* set) {
  return __builtin_strcspn(text, set);
}
inline auto count_outside(const wchar_t* text, const wchar_t* set) { return wcscspn(text, set); }

// Most strings are short, so this measures and copies in one job. It returns the start of the copy,
// or if kToEnd its null.
template <bool kToEnd>
struct CopyString {
  template <class L, class Unit>
  static Unit* run(Unit* to, const Unit* from) {
    const std::size_t count = Length::run<L>(from);
    Move::run<L>(to, from, count + 1);
    return kToEnd ? to + count : to;
  }
};

// The same, writing exactly `room` characters: the string, then nulls.
template <bool kToEnd>
struct CopyPadded {
  template <class L, class Unit>
  static Unit* run(Unit* to, const Unit* from, std::size_t room) {
    const std::size_t count = BoundedLength::run<L>(from, room);
    Fill::run<L>(to + count, Unit{0}, room - count);
    Move::run<L>(to, from, count);
    return kToEnd ? to + count : to;
  }
};

// Returns the end of what it wrote, as does the next.
template <class Char>
Char* copy_exactly(Char* to, const Char* from, std::size_t count) {
  __builtin_memcpy(to, from, count * sizeof(Char));
  return to + count;
}

// Writes at most `limit` characters, and then a null.
template <class Char>
Char* copy_bounded(Char* to, const Char* from, std::size_t limit) {
  Char* end = copy_exactly(to, from, bounded_length(from, limit));
  *end = 0;
  return end;
}

template <class Char>
Char* append(Char* to, const Char* from, std::size_t limit = SIZE_MAX) {
  copy_bounded(to + length_of(to), from, limit);
  return to;
}

template <class Char>
Char* duplicate(const Char* text, std::size_t count) {
  auto* result = static_cast<Char*>(__builtin_malloc((count + 1) * sizeof(Char)));
  if (result) *copy_exactly(result, text, count) = 0;
  return result;
}

// strxfrm: in the "C" locale a string is its own sorting key.
template <class Char>
std::size_t make_sorting_key(Char* to, const Char* from, std::size_t room) {
  const std::size_t count = length_of(from);
  if (room != 0) copy_exactly(to, from, count < room ? count + 1 : room);
  return count;
}

template <class Char>
Char* find_any(const Char* text, const Char* members) {
  text += count_outside(text, members);
  return *text != 0 ? const_cast<Char*>(text) : nullptr;
}

// Ends `text` at its first separator, and returns what follows that, or null if there is none.
template <class Char>
Char* cut(Char* text, const Char* separators) {
  Char* separator = find_any(text, separators);
  if (!separator) return nullptr;
  *separator = 0;
  return separator + 1;
}

template <class Char>
Char* next_token(Char* text, const Char* separators, Char** rest) {
  if (!text) text = *rest;
  if (!text) return nullptr;
  text += count_inside(text, separators);
  Char* after = cut(text, separators);
  *rest = after ? after : text + length_of(text);
  return *text != 0 ? text : nullptr;
}

}  // namespace bobbin::string
