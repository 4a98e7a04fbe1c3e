// The strto* conventions around the parsers: an end pointer, and errno.
#pragma once

#include <cerrno>
#include <clocale>

#include "rt/base/export.h"
#include "rt/libc/number/parse_float.h"
#include "rt/libc/number/parse_integer.h"

namespace bobbin::number {

template <class Int, class Char>
Int to_integer(const Char* text, Char** end, int base, Dialect dialect = Dialect::kC99) {
  if (base < 0 || base == 1 || base > 36) {
    errno = EINVAL;
    return 0;
  }
  Integer parsed = parse_integer(text, static_cast<unsigned>(base), dialect);
  const Int value = parsed.narrow<Int>();
  if (parsed.out_of_range) errno = ERANGE;
  if (end != nullptr) *end = const_cast<Char*>(text);
  return value;
}

template <class Float, class Char>
Float to_float(const Char* text, Char** end) {
  const ParsedFloat parsed = parse_float(text, kFormatOf<Float>, arch::rounding_mode());
  if (parsed.out_of_range) errno = ERANGE;
  if (end != nullptr) *end = const_cast<Char*>(text);
  return pack<Float>(parsed.value);
}

}  // namespace bobbin::number

// glibc has each conversion under several names. A locale and a request for grouped digits change
// nothing, since every locale here writes numbers as "C" does.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.

#define BOBBIN_INTEGER_CONVERSION(name, Int, Char)                                              \
  BOBBIN_EXPORT Int name(const Char* text, Char** end, int base) noexcept {                     \
    return bobbin::number::to_integer<Int>(text, end, base);                                    \
  }                                                                                             \
  BOBBIN_EXPORT Int __isoc23_##name(const Char* text, Char** end, int base) noexcept {          \
    return bobbin::number::to_integer<Int>(text, end, base, bobbin::number::Dialect::kC23);     \
  }                                                                                             \
  BOBBIN_EXPORT Int name##_l(const Char* text, Char** end, int base, locale_t) noexcept {       \
    return name(text, end, base);                                                               \
  }                                                                                             \
  BOBBIN_EXPORT Int __isoc23_##name##_l(const Char* text, Char** end, int base,                 \
                                        locale_t) noexcept {                                    \
    return __isoc23_##name(text, end, base);                                                    \
  }                                                                                             \
  BOBBIN_EXPORT Int __##name##_internal(const Char* text, Char** end, int base, int) noexcept { \
    return name(text, end, base);                                                               \
  }                                                                                             \
  BOBBIN_ALIAS(__##name##_l, name##_l)

#define BOBBIN_FLOAT_CONVERSION(name, Float, Char)                                      \
  BOBBIN_EXPORT Float name(const Char* text, Char** end) noexcept {                     \
    return bobbin::number::to_float<Float>(text, end);                                  \
  }                                                                                     \
  BOBBIN_EXPORT Float name##_l(const Char* text, Char** end, locale_t) noexcept {       \
    return name(text, end);                                                             \
  }                                                                                     \
  BOBBIN_EXPORT Float __##name##_internal(const Char* text, Char** end, int) noexcept { \
    return name(text, end);                                                             \
  }                                                                                     \
  BOBBIN_ALIAS(__##name##_l, name##_l)
// NOLINTEND(bugprone-macro-parentheses)
