// Looking for a string in another, in linear time and constant space.
#pragma once

#include <algorithm>
#include <functional>
#include <span>

#include "rt/libc/string/blocks.h"
#include "rt/libc/string/terminated.h"

namespace bobbin::string {

// Crochemore and Perrin's two-way search. The needle is split where its greatest suffix begins.
// At each place the right part is matched first: a mismatch there allows a shift past everything
// that matched, and a mismatch in the left part allows a shift by the needle's period.
// Characters are compared after `Fold`.
template <class Char, class Fold = std::identity>
class TwoWay {
 public:
  explicit TwoWay(std::span<const Char> needle) : needle_(needle) {
    const Suffix ascending = greatest_suffix(std::less{});
    const Suffix descending = greatest_suffix(std::greater{});
    const Suffix suffix = ascending.start > descending.start ? ascending : descending;
    split_ = suffix.start;
    std::size_t repeated = 0;
    while (repeated < split_ && letter(repeated) == letter(repeated + suffix.period)) ++repeated;
    const bool periodic = repeated == split_;
    shift_ = periodic ? suffix.period : std::max(split_, needle.size() - split_) + 1;
    known_after_shift_ = periodic ? needle.size() - shift_ : 0;
  }

  const Char* find_in(std::span<const Char> text) const {
    const std::size_t size = needle_.size();
    std::size_t known = 0;  // so many leading characters are known to match
    for (std::size_t at = 0; at + size <= text.size();) {
      std::size_t right = std::max(split_, known);
      while (right < size && letter(right) == Fold{}(text[at + right])) ++right;
      if (right < size) {
        at += right - split_ + 1;
        known = 0;
        continue;
      }
      std::size_t left = split_;
      while (left > known && letter(left - 1) == Fold{}(text[at + left - 1])) --left;
      if (left <= known) return &text[at];
      at += shift_;
      known = known_after_shift_;
    }
    return nullptr;
  }

 private:
  struct Suffix {
    std::size_t start, period;
  };

  Char letter(std::size_t index) const { return Fold{}(needle_[index]); }

  Suffix greatest_suffix(auto less) const {
    Suffix best = {0, 1};
    std::size_t matched = 0;
    for (std::size_t rival = 1; rival + matched < needle_.size();) {
      const Char theirs = letter(rival + matched);
      const Char ours = letter(best.start + matched);
      ++matched;
      if (theirs == ours && matched < best.period) continue;
      if (less(ours, theirs)) {
        best = {rival++, 1};
      } else {
        rival += matched;
        if (theirs != ours) best.period = rival - best.start;
      }
      matched = 0;
    }
    return best;
  }

  std::span<const Char> needle_;
  std::size_t split_, shift_, known_after_shift_;
};

// Tries only the places where the needle's first and last units both match, a block of them at a
// time. Text that makes too many of those fail goes to the two-way search instead.
struct Search {
  template <class L, class Unit>
  static Unit* run(const Unit* text, std::size_t count, const Unit* needle, std::size_t length) {
    if (length == 0) return const_cast<Unit*>(text);
    if (length > count) return nullptr;
    const auto matches = [=](std::size_t at) {
      return __builtin_memcmp(text + at, needle, length * sizeof(Unit)) == 0;
    };
    const Unit first = needle[0];
    const Unit last = needle[length - 1];
    const std::size_t places = count - length + 1;
    const auto candidates = [=](std::size_t at) {
      return L::equal(text + at, first) & L::equal(text + at + length - 1, last);
    };
    if (places < L::kCount && !(fits_on_page<L>(text) && fits_on_page<L>(text + length - 1))) {
      return slowly(text, count, needle, length);
    }

    count_work<L>(count);
    const std::size_t last_block = places - std::min(places, L::kCount);
    const auto valid = first_units<L>(places - last_block);
    std::size_t wasted = 0;
    for (std::size_t at = 0;; at = std::min(at + L::kCount, last_block)) {
      for (auto mask = candidates(at) & valid; mask != 0; mask = without_first<L>(mask)) {
        const std::size_t place = at + first_unit<L>(mask);
        if (matches(place)) return const_cast<Unit*>(text + place);
        wasted += length;
        if (wasted / 16 > at + length) return slowly(text + at, count - at, needle, length);
      }
      if (at == last_block) return nullptr;
    }
  }

 private:
  template <class Unit>
  [[gnu::noinline]] static Unit* slowly(const Unit* text, std::size_t count, const Unit* needle,
                                        std::size_t length) {
    return const_cast<Unit*>(TwoWay<Unit>({needle, length}).find_in({text, count}));
  }
};

// Runs `search_in(text, needle)` on strings. Measuring the whole text first would make a loop over
// all its matches quadratic, so it is measured in windows that overlap and double.
template <class Char>
Char* search_string(const Char* text, const Char* wanted, auto search_in) {
  const std::span needle(wanted, length_of(wanted));
  if (needle.empty()) return const_cast<Char*>(text);
  constexpr std::size_t kCached = 16 * kKiB;
  for (std::size_t window = 2 * needle.size() + 256;; window += window < kCached ? window : 0) {
    const std::size_t size = bounded_length(text, window);
    const Char* found = search_in(std::span(text, size), needle);
    if (found || size < window) return const_cast<Char*>(found);
    text += size - needle.size() + 1;
  }
}

// Most searches end without knowing either length: this tries the places that start with the
// needle's first two units. Text that has too many of those is measured and goes to `Search`.
struct SearchString {
  template <class L, class Unit>
  static Unit* run(const Unit* text, const Unit* needle) {
    if (needle[0] == 0) return const_cast<Unit*>(text);
    if (needle[1] == 0) return FindInString::run<L>(text, needle[0]);
    const Unit first = needle[0];
    const Unit second = needle[1];
    std::size_t wasted = 0;
    for (const Unit* block = text;; block += L::kCount) {
      // Shows that the text goes on to any page that the next two reads touch.
      if (!fits_on_page<L>(block) && BoundedLength::run<L>(block, L::kCount + 1) <= L::kCount) {
        return measured(block, needle);
      }
      const auto nulls = L::equal(block, 0);
      auto mask = L::equal(block, first) & L::equal(block + 1, second) & (nulls ^ (nulls - 1));
      for (; mask != 0; mask = without_first<L>(mask)) {
        const Unit* place = block + first_unit<L>(mask);
        std::size_t same = 2;
        while (needle[same] != 0 && place[same] == needle[same]) ++same;
        if (needle[same] == 0) return const_cast<Unit*>(place);
        wasted += same;
        if (wasted > 64 + static_cast<std::size_t>(block - text) / 8)
          return measured(place, needle);
      }
      if (nulls != 0) return nullptr;
      count_work<L>(L::kCount);
    }
  }

 private:
  template <class Unit>
  [[gnu::noinline]] static Unit* measured(const Unit* text, const Unit* needle) {
    return search_string(text, needle, [](auto window, auto wanted) {
      return run_widest<Search>(window.data(), window.size(), wanted.data(), wanted.size());
    });
  }
};

}  // namespace bobbin::string
