// Finding where a run of characters ends that are all among some `members`, or all not.
#pragma once

#include "rt/libc/string/scan.h"

namespace bobbin::string {

// The characters of a string, with or without its null.
template <class Char>
class CharacterSet {
 public:
  CharacterSet(const Char* members, bool with_null) : members_(members) {
    // For so few bytes, the compiler's own way of clearing is slower than ours.
#pragma GCC unroll 16
    for (std::size_t at = 0; at != kSmall; at += 16) __builtin_memset(small_ + at, 0, 16);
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

// How many leading characters of `text` are among `members`, or if not kInside are not.
template <bool kInside>
struct Span {
  template <class L, class Unit>
  static std::size_t run(const Unit* text, const Unit* members) {
    const std::size_t count = Length::run<L>(members);
    if constexpr (sizeof(Unit) == 1 && requires { typename L::Set; }) {
      using Set = typename L::Set;
      if (count <= Set::kSize && fits_on_page<Set>(members) && fits_on_page<Set>(text)) [[likely]] {
        return by_set<Set>(text, members);
      }
    }
    return count <= std::min<std::size_t>(L::kCount / 2, 16) ? by_member<L>(text, members)
                                                             : by_table(text, members);
  }

 private:
  // A Set takes any null for the end, so the first block cannot start before the text.
  template <class Set>
  static std::size_t by_set(const char* text, const char* members) {
    const std::size_t head = Set::template span<kInside>(text, members);
    if (head != Set::kSize) [[likely]] {
      return head;
    }
    for (std::size_t at = Set::kSize - address(text) % Set::kSize;; at += Set::kSize) {
      const std::size_t count = Set::template span<kInside>(text + at, members);
      if (count != Set::kSize) return at + count;
    }
  }

  // Comparing each block with each member beats a table while they are few.
  template <class L, class Unit>
  static std::size_t by_member(const Unit* text, const Unit* members) {
    return scan<L>(text, [=](const Unit* block) {
      static constexpr Unit kNulls[L::kCount] = {};
      typename L::Mask found = kInside ? 0 : L::equal(block, 0);
      for (const Unit* next = members; *next != 0; ++next) found |= L::equal(block, *next);
      return kInside ? found ^ L::equal(kNulls, 0) : found;
    });
  }

  template <class Unit>
  [[gnu::noinline]] static std::size_t by_table(const Unit* text, const Unit* members) {
    const CharacterSet set(members, !kInside);
    for (std::size_t count = 0;; count += 4) {
#pragma GCC unroll 4
      for (std::size_t step = 0; step != 4; ++step) {
        if (set.has(text[count + step]) != kInside) return count + step;
      }
    }
  }
};

}  // namespace bobbin::string
