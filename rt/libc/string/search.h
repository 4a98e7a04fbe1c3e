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

// Tries only the places where the needle's first and last bytes both match, a block of them at a
// time. Text that makes too many of those fail goes to the two-way search instead.
struct SearchLoop {
  using Bytes = std::span<const char>;

  // The needle is not empty, and has at least a block of places to start.
  template <class L>
  static const char* run(Bytes text, Bytes needle) {
    constexpr auto kOneByte = (typename L::Mask{1} << L::kBitsPerByte) - 1;
    const std::size_t last_block = text.size() - needle.size() + 1 - L::kSize;
    const char first = needle.front();
    const char last = needle.back();
    std::size_t wasted = 0;
    for (std::size_t at = 0;; at = std::min(at + L::kSize, last_block)) {
      auto mask = L::equal(&text[at], first) & L::equal(&text[at + needle.size() - 1], last);
      while (mask != 0) [[unlikely]] {
          const std::size_t index = first_byte<L>(mask);
          const char* place = &text[at + index];
          if (__builtin_memcmp(place, needle.data(), needle.size()) == 0) return place;
          wasted += needle.size();
          if (wasted / 16 > at + needle.size()) return search_slowly(text.subspan(at), needle);
          mask &= ~(kOneByte << (index * L::kBitsPerByte));
        }
      if (at == last_block) return nullptr;
    }
  }
  static std::size_t bytes_handled(const char*, Bytes text, Bytes) { return text.size(); }

  [[gnu::noinline]] static const char* search_slowly(Bytes text, Bytes needle) {
    return TwoWay(needle).find_in(text);
  }
};

inline const char* search(std::span<const char> text, std::span<const char> needle) {
  if (needle.empty()) return text.data();
  if (needle.size() > text.size()) return nullptr;
  const std::size_t places = text.size() - needle.size() + 1;
  if (places > kShort) return arch::run_widest<SearchLoop>(text, needle);
  if (places >= Lanes::kSize) return SearchLoop::run<Lanes>(text, needle);
  for (const char& place : text.first(places)) {
    if (place == needle[0] && __builtin_memcmp(&place, needle.data(), needle.size()) == 0) {
      return &place;
    }
  }
  return nullptr;
}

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

}  // namespace bobbin::string
