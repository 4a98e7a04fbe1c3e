// The classes, widths and cases of the characters beyond ASCII.
//
// Neighbours are mostly alike, so the tables of unicode_data.h list runs, in order, for a binary
// search. An entry of kKindRuns is the run's first code, then one byte that indexes kKinds.
#pragma once

#include <ctype.h>

#include <cstdint>

namespace bobbin::locale {

struct Kind {
  std::uint16_t classes;  // the _IS bits of <ctype.h>
  std::int8_t width;      // in columns, or -1 if it cannot be printed
};

// From `first` to `first + span`, every `step`th character has its other case `distance` away.
struct CaseRun {
  char32_t first;
  std::uint8_t span;
  std::uint8_t step;  // 2 where capitals and small letters take turns
  std::int32_t distance;
};

// `code` is any number beyond ASCII.
Kind unicode_kind(char32_t code);
char32_t unicode_lower(char32_t code);
char32_t unicode_upper(char32_t code);

}  // namespace bobbin::locale
