// Operations on null-terminated strings, written once for char and wchar_t.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "rt/libc/locale/ascii.h"
#include "rt/libc/string/move.h"
#include "rt/libc/string/scan.h"

namespace bobbin::string {

inline std::size_t bounded_length(const char* text, std::size_t limit) {
  const void* end = __builtin_memchr(text, 0, limit);
  return end ? static_cast<std::size_t>(static_cast<const char*>(end) - text) : limit;
}

inline std::size_t bounded_length(const wchar_t* text, std::size_t limit) {
  return find_wide(text, 0, limit);
}

inline std::size_t length_of(const char* text) { return __builtin_strlen(text); }
inline std::size_t length_of(const wchar_t* text) { return bounded_length(text, SIZE_MAX); }

// Returns the end of what it wrote, as do the next three.
template <class Char>
Char* copy_exactly(Char* to, const Char* from, std::size_t count) {
  __builtin_memcpy(to, from, count * sizeof(Char));
  return to + count;
}

template <class Char>
Char* copy(Char* to, const Char* from) {
  return copy_exactly(to, from, length_of(from) + 1) - 1;
}

// Writes exactly `count` characters: the string, then nulls.
template <class Char>
Char* copy_padded(Char* to, const Char* from, std::size_t count) {
  const std::size_t used = bounded_length(from, count);
  __builtin_memset(to + used, 0, (count - used) * sizeof(Char));
  return copy_exactly(to, from, used);
}

// Writes at most `limit` characters, and then a null.
template <class Char>
Char* copy_bounded(Char* to, const Char* from, std::size_t limit) {
  Char* end = copy_exactly(to, from, bounded_length(from, limit));
  *end = 0;
  return end;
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

// The characters of a string, with or without its null.
template <class Char>
class CharacterSet {
 public:
  CharacterSet(const Char* members, bool with_null) : members_(members) {
    // For so few bytes, the compiler's own way of clearing is slower than ours.
    fill(reinterpret_cast<char*>(small_), 0, sizeof small_);
    small_[0] = with_null;
    for (; *members != 0; ++members) {
      if (unit(*members) < kSmall) small_[unit(*members)] = true;
    }
  }

  bool has(Char wanted) const {
    if (unit(wanted) < kSmall) return small_[unit(wanted)];
    const Char* member = members_;
    while (*member != 0 && *member != wanted) ++member;
    return *member != 0;
  }

 private:
  static constexpr std::size_t kSmall = 256;
  static std::size_t unit(Char value) { return static_cast<std::make_unsigned_t<Char>>(value); }

  const Char* members_;
  bool small_[kSmall];
};

template <bool kInside, class Char>
[[gnu::noinline]] std::size_t span_of_many(const Char* text, const Char* members) {
  const CharacterSet set(members, !kInside);
  for (std::size_t count = 0;; count += 4) {
#pragma GCC unroll 4
    for (std::size_t step = 0; step != 4; ++step) {
      if (set.has(text[count + step]) != kInside) return count + step;
    }
  }
}

// How many leading characters of `text` are among `members`, or if not kInside are not.
template <bool kInside, class Char>
std::size_t span(const Char* text, const Char* members) {
  if constexpr (std::is_same_v<Char, char>) {
    if (length(members) <= SpanLoop<kInside>::kMostMembers)
      return span_of_few<kInside>(text, members);
  }
  return span_of_many<kInside>(text, members);
}

std::size_t count_inside(const auto* text, const auto* members) {
  return span<true>(text, members);
}
std::size_t count_outside(const auto* text, const auto* members) {
  return span<false>(text, members);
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
