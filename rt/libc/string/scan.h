// Looking for a character. See blocks.h for the method.
#pragma once

#include <algorithm>

#include "rt/base/rarely.h"
#include "rt/libc/string/blocks.h"

namespace bobbin::string {

// The usual `match` for the functions below: a unit, and if kOrNull also the null.
template <class L, bool kOrNull = false>
struct Wanted {
  using Unit = typename L::Unit;
  Unit unit;

  auto operator()(const Unit* block) const {
    return kOrNull ? L::equal_or_null(block, unit) : L::equal(block, unit);
  }
  bool in_group(const Unit* group) const
    requires requires { &L::group_differs; }
  {
    return L::template group_has<kOrNull>(group, unit);
  }
};

// What `match(block)` says of the start of a text: of a whole block, or of the rest of the page.
template <class L>
typename L::Mask match_head(const typename L::Unit* text, auto match) {
  if (fits_on_page<L>(text)) [[likely]] {
    return match(text);
  }
  return match(text - skew_of<L>(text)) >> (skew_of<L>(text) * L::kBitsPerUnit);
}

// `scan` beyond the head: single blocks, then aligned groups, then the blocks of the last group.
// Those have their own loop, because branches shared with the first blocks are slower.
template <class L>
std::size_t scan_rest(const typename L::Unit* text, auto limit, auto match) {
  constexpr std::size_t kBlock = L::kCount;
  constexpr std::size_t kGroup = 4 * kBlock;
  const auto in_group = [=](const auto* group) {
    if constexpr (requires { match.in_group(group); }) return match.in_group(group);
    return any_in_group<L>(group, match);
  };
  std::size_t at = kBlock - skew_of<L>(text);
#pragma GCC unroll 4
  for (int step = 0; step != 4; ++step, at += kBlock) {
    if (!(at < limit)) return at;
    if (const auto mask = match(text + at)) return at + first_unit<L>(mask);
  }
  if (!(at < limit)) return at;
  at -= address(text + at) / sizeof(*text) % kGroup;
  while (!rarely(in_group(text + at))) {
    at += kGroup;
    if (rarely(!(at < limit))) break;
  }
  count_work<L>(at);
  if (!(at < limit)) return at;
#pragma GCC unroll 3
  for (int step = 0; step != 3; ++step, at += kBlock) {
    if (const auto mask = match(text + at)) return at + first_unit<L>(mask);
  }
  return at + first_unit<L>(match(text + at));
}

// The index of the first unit for which `match(block)` sets a bit. Reads no page after it.
template <class L>
std::size_t scan(const typename L::Unit* text, auto match) {
  if (const auto mask = match_head<L>(text, match)) [[likely]] {
    return first_unit<L>(mask);
  }
  return scan_rest<L>(text, NoLimit{}, match);
}

// The index of the first `wanted`, or any index from `limit` on. `limit` may overstate.
template <class L, class Unit>
std::size_t scan_for(const Unit* text, Unit wanted, std::size_t limit) {
  const Wanted<L> match{wanted};
  if (limit == 0) [[unlikely]] {
    return 0;
  }
  if (fits_on_page<L>(text)) [[likely]] {
    const std::size_t at = first_unit<L>(match(text));
    if (std::min(at, limit - 1) < L::kCount) [[likely]] {
      return at;
    }
  } else if (const auto mask = match_head<L>(text, match)) {
    return first_unit<L>(mask);
  }
  return scan_rest<L>(text, limit, match);
}

struct Length {
  template <class L, class Unit>
  static std::size_t run(const Unit* text) {
    return scan<L>(text, Wanted<L>{0});
  }
};

struct BoundedLength {
  template <class L, class Unit>
  static std::size_t run(const Unit* text, std::size_t limit) {
    return std::min(scan_for<L>(text, Unit{0}, limit), limit);
  }
};

// The C functions that search drop the `const`, so these jobs do too.
struct Find {
  template <class L, class Unit>
  static Unit* run(const Unit* text, Unit wanted, std::size_t count) {
    const std::size_t at = scan_for<L>(text, wanted, count);
    return at < count ? const_cast<Unit*>(text + at) : nullptr;
  }
};

// The first `wanted` in a string, or else its null.
struct FindOrEnd {
  template <class L, class Unit>
  static Unit* run(const Unit* text, Unit wanted) {
    return const_cast<Unit*>(text + scan<L>(text, Wanted<L, true>{wanted}));
  }
};

struct FindInString {
  template <class L, class Unit>
  static Unit* run(const Unit* text, Unit wanted) {
    Unit* found = FindOrEnd::run<L>(text, wanted);
    return *found == wanted ? found : nullptr;
  }
};

struct FindLast {
  template <class L, class Unit>
  static Unit* run(const Unit* text, Unit wanted, std::size_t count) {
    count_work<L>(count);
    for (; count > L::kCount; count -= L::kCount) {
      const Unit* block = text + count - L::kCount;
      if (const auto mask = L::equal(block, wanted)) {
        return const_cast<Unit*>(block + last_unit<L>(mask));
      }
    }
    if (count != 0 && fits_on_page<L>(text)) [[likely]] {
      const auto mask = L::equal(text, wanted) & first_units<L>(count);
      return mask != 0 ? const_cast<Unit*>(text + last_unit<L>(mask)) : nullptr;
    }
    while (count-- != 0) {
      if (text[count] == wanted) return const_cast<Unit*>(text + count);
    }
    return nullptr;
  }
};

struct FindLastInString {
  template <class L, class Unit>
  static Unit* run(const Unit* text, Unit wanted) {
    const Wanted<L> is_wanted{wanted};
    const Wanted<L> is_null{0};
    const Unit* last = nullptr;
    auto found = match_head<L>(text, is_wanted);
    auto nulls = match_head<L>(text, is_null);
    for (; rarely(nulls == 0); found = is_wanted(text), nulls = is_null(text)) {
      if (found != 0) last = text + last_unit<L>(found);
      text += L::kCount - skew_of<L>(text);
      while (L::equal_or_null(text, wanted) == 0) {
        text += L::kCount;
        count_work<L>(L::kCount);
      }
    }
    found &= nulls ^ (nulls - 1);  // up to the first null
    return const_cast<Unit*>(found != 0 ? text + last_unit<L>(found) : last);
  }
};

}  // namespace bobbin::string
