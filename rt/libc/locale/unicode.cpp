#include "rt/libc/locale/unicode.h"

#include <span>

#include "rt/libc/locale/unicode_data.h"
#include "rt/libc/locale/utf8.h"

namespace bobbin::locale {
namespace {

// The last run that starts at or before `code`, or else the first. The choice of half is a coin
// toss, so it is written to need no branch.
template <class Run>
const Run& run_of(char32_t code, std::span<const Run> runs, auto start_of) {
  const Run* found = runs.data();
  for (std::size_t count = runs.size(); count > 1; count -= count / 2) {
    found += start_of(found[count / 2]) <= code ? count / 2 : 0;
  }
  return *found;
}

char32_t change_case(char32_t code, std::span<const CaseRun> runs) {
  const CaseRun& run = run_of(code, runs, [](const CaseRun& other) { return other.first; });
  const char32_t offset = code - run.first;
  const bool member = offset <= run.span && (run.step == 1 || offset % 2 == 0);
  return member ? code + static_cast<char32_t>(run.distance) : code;
}

}  // namespace

Kind unicode_kind(char32_t code) {
  if (code > kLastCode) return {0, -1};
  const auto start_of = [](std::uint32_t run) { return run >> 8; };
  return kKinds[run_of<std::uint32_t>(code, kKindRuns, start_of) & 0xff];
}

char32_t unicode_lower(char32_t code) { return change_case(code, kToLower); }
char32_t unicode_upper(char32_t code) { return change_case(code, kToUpper); }

}  // namespace bobbin::locale
