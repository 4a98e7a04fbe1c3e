// The tables that the macros of <ctype.h> and libstdc++ index for themselves.
//
// An index is a char of either signedness, or EOF, so it runs from -128 to 255.
#pragma once

#include <ctype.h>

#include <cstdint>

#include "rt/libc/locale/ascii.h"

namespace bobbin::locale {

template <class T>
class CharacterTable {
 public:
  consteval explicit CharacterTable(auto entry_for) {
    for (int code = kFirst; code <= kLast; ++code) {
      entries_[code - kFirst] = static_cast<T>(entry_for(code));
    }
  }

  constexpr const T* origin() const { return entries_ - kFirst; }
  T at(int code, T otherwise) const {
    return code >= kFirst && code <= kLast ? origin()[code] : otherwise;
  }

 private:
  static constexpr int kFirst = -128;
  static constexpr int kLast = 255;
  T entries_[kLast - kFirst + 1] = {};
};

// The header's _IS constants already allow for byte order.
constexpr int classes_of(int code) {
  using namespace ascii;
  const bool alnum = is_alpha(code) || is_digit(code);
  const bool graph = is_between(code, '!', '~');
  const bool print = graph || code == ' ';
  const auto bit = [](bool member, int mask) { return member ? mask : 0; };
  return bit(is_upper(code), _ISupper) | bit(is_lower(code), _ISlower) |
         bit(is_alpha(code), _ISalpha) | bit(is_digit(code), _ISdigit) |
         bit(is_digit(code) || is_between(to_lower(code), 'a', 'f'), _ISxdigit) |
         bit(is_space(code), _ISspace) | bit(print, _ISprint) | bit(graph, _ISgraph) |
         bit(code == ' ' || code == '\t', _ISblank) | bit(is_ascii(code) && !print, _IScntrl) |
         bit(graph && !alnum, _ISpunct) | bit(alnum, _ISalnum);
}

// Changing case turns a negative char, but not EOF, into the same byte without a sign.
constexpr int without_sign(int code) { return code < -1 ? code + 256 : code; }

inline constexpr CharacterTable<std::uint16_t> kClasses(classes_of);
inline constexpr CharacterTable<std::int32_t> kLower([](int code) {
  return ascii::to_lower(without_sign(code));
});
inline constexpr CharacterTable<std::int32_t> kUpper([](int code) {
  return ascii::to_upper(without_sign(code));
});

// Applies a macro to the name of each class.
// clang-format off
#define BOBBIN_EACH_CLASS(X) \
  X(upper) X(lower) X(alpha) X(digit) X(xdigit) X(space) X(print) X(graph) X(blank) X(cntrl) \
  X(punct) X(alnum)
// clang-format on

}  // namespace bobbin::locale
