// The "C" locale's words and formats for dates, in the order of their <langinfo.h> items.
#pragma once

#include <langinfo.h>

#include <cstddef>

namespace bobbin::locale {

// Strings of a fixed width, since a table of pointers would need relocating.
template <class Char, std::size_t kCount, std::size_t kWidth>
struct Words {
  consteval explicit Words(const char* joined) {
    for (auto& word : words) {
      for (Char* letter = word; *joined != '|' && *joined != '\0';) *letter++ = *joined++;
      ++joined;
    }
  }
  Char words[kCount][kWidth] = {};
};

template <class Char>
inline constexpr Words<Char, PM_STR - ABDAY_1 + 1, sizeof "September"> kTimeNames(
    "Sun|Mon|Tue|Wed|Thu|Fri|Sat|Sunday|Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|"
    "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|January|February|March|April|May|June|July|"
    "August|September|October|November|December|AM|PM");

template <class Char>
inline constexpr Words<Char, T_FMT_AMPM - D_T_FMT + 1, 21> kTimeFormats(
    "%a %b %e %H:%M:%S %Y|%m/%d/%y|%H:%M:%S|%I:%M:%S %p");

// `item` is from ABDAY_1 to T_FMT_AMPM.
template <class Char = char>
constexpr const Char* time_text(int item) {
  return item < D_T_FMT ? kTimeNames<Char>.words[item - ABDAY_1]
                        : kTimeFormats<Char>.words[item - D_T_FMT];
}

// The format that a conversion of strftime or strptime is short for, or null.
constexpr const char* expand_conversion(int conversion) {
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
