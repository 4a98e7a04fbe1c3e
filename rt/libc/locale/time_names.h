// The "C" locale's words and formats for dates, in the order of their <langinfo.h> items.
#pragma once

#include <langinfo.h>

#include <cstddef>

namespace bobbin::locale {

// Strings of a fixed width, since a table of pointers would need relocating.
template <class Char, std::size_t kCount, std::size_t kWidth>
class Words {
 public:
  consteval explicit Words(const char* joined) {
    for (std::size_t index = 0; index != kCount; ++index, ++joined) {
      Char* letter = letters_ + index * kWidth;
      while (*joined != '|' && *joined != '\0') *letter++ = static_cast<Char>(*joined++);
    }
  }

  constexpr const Char* operator[](int index) const {
    return letters_ + static_cast<std::size_t>(index) * kWidth;
  }

 private:
  Char letters_[kCount * kWidth] = {};
};

template <class Char>
inline constexpr Words<Char, PM_STR - ABDAY_1 + 1, sizeof "September"> kTimeNames(
    "Sun|Mon|Tue|Wed|Thu|Fri|Sat|Sunday|Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|"
    "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|January|February|March|April|May|June|July|"
    "August|September|October|November|December|AM|PM");

template <class Char>
inline constexpr Words<Char, T_FMT_AMPM - D_T_FMT + 1, 21> kTimeFormats(
    "%a %b %e %H:%M:%S %Y|%m/%d/%y|%H:%M:%S|%I:%M:%S %p");

// `item` is from ABDAY_1 to T_FMT_AMPM. If this is inlined, gcc 12 misses the last word's null and
// warns.
template <class Char = char>
[[gnu::noinline]] const Char* time_text(int item) {
  return item < D_T_FMT ? kTimeNames<Char>[item - ABDAY_1] : kTimeFormats<Char>[item - D_T_FMT];
}

// One of the `count` names from `first` on, or `otherwise` if `index` is out of range.
inline const char* time_name(int first, int count, int index, const char* otherwise) {
  return index >= 0 && index < count ? time_text(first + index) : otherwise;
}

// The format that a conversion of strftime or strptime is short for, or null.
inline const char* expand_conversion(int conversion) {
  switch (conversion) {
    case 'c':
      return time_text(D_T_FMT);
    case 'D':
    case 'x':
      return time_text(D_FMT);
    case 'T':
    case 'X':
      return time_text(T_FMT);
    case 'r':
      return time_text(T_FMT_AMPM);
    case 'F':
      return "%Y-%m-%d";
    case 'R':
      return "%H:%M";
    default:
      return nullptr;
  }
}

}  // namespace bobbin::locale
