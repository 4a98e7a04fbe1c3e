// Comparing memory and strings. See blocks.h for the method.
#pragma once

#include "rt/libc/locale/ascii.h"
#include "rt/libc/string/scan.h"

namespace bobbin::string {

inline int difference_at(const char* left, const char* right, std::size_t at) {
  return static_cast<unsigned char>(left[at]) - static_cast<unsigned char>(right[at]);
}

// Compares from `at` to `size`, which is at least one block.
template <class L>
int compare_blocks(const char* left, const char* right, std::size_t at, std::size_t size) {
  const std::size_t last = size - L::kSize;
  for (; at < last; at += L::kSize) {
    if (const auto mask = L::differ(left + at, right + at)) {
      return difference_at(left, right, at + first_byte<L>(mask));
    }
  }
  const auto mask = L::differ(left + last, right + last);
  return mask == 0 ? 0 : difference_at(left, right, last + first_byte<L>(mask));
}

struct CompareLoop {
  template <class L>
  static int run(const char* left, const char* right, std::size_t size) {
    constexpr std::size_t kBlock = L::kSize;
    const auto differ = [=](std::size_t at) { return L::differ(left + at, right + at); };
    std::size_t at = 0;
    if (size > 4 * kBlock && differ(0) == 0) {
      for (at = kBlock - address(left) % kBlock; at + 4 * kBlock <= size; at += 4 * kBlock) {
        if (differ(at) | differ(at + kBlock) | differ(at + 2 * kBlock) | differ(at + 3 * kBlock)) {
          break;
        }
      }
    }
    return compare_blocks<L>(left, right, at, size);
  }
  static std::size_t bytes_handled(int, const char*, const char*, std::size_t size) { return size; }
};

inline int compare(const char* left, const char* right, std::size_t size) {
  if (size > Head::kSize) {
    if (size > kShort) return arch::run_widest<CompareLoop>(left, right, size);
    return compare_blocks<Head>(left, right, 0, size);
  }
  if (size != 0 && head_is_readable(left) && head_is_readable(right)) [[likely]] {
    const auto mask = Head::differ(left, right) & first_bytes(size);
    return mask == 0 ? 0 : difference_at(left, right, first_byte<Head>(mask));
  }
  for (std::size_t at = 0; at != size; ++at) {
    if (left[at] != right[at]) return difference_at(left, right, at);
  }
  return 0;
}

// The ways to compare strings. Each has the `Unit` that strings are made of, the `key` by which one
// is ordered, and a mask of the `stops` in a block: bytes of units that differ or end the string.
struct ByBytes {
  using Unit = unsigned char;
  static int key(Unit unit) { return unit; }
  template <class L>
  static auto stops(const char* left, const char* right) {
    return L::differ(left, right) | L::equal(left, 0);
  }
};

struct ByWideCharacters {
  using Unit = wchar_t;
  static wchar_t key(Unit unit) { return unit; }
  template <class L>
  static auto stops(const char* left, const char* right) {
    return L::differ(left, right) | L::equal_wide(left, 0);
  }
};

struct IgnoringCase {
  using Unit = unsigned char;
  static int key(Unit unit) { return ascii::to_lower(int{unit}); }

  // The cases of a letter differ in one bit. Set it in both blocks wherever the left has a letter.
  template <class L>
  static typename L::Mask stops(const char* left, const char* right) {
    if constexpr (std::is_same_v<L, Doubled<Lanes>>) {
      return stops<Lanes>(left, right) | stops<Lanes>(left + Lanes::kSize, right + Lanes::kSize)
                                             << L::kHalf;
    } else {
      using Words [[gnu::vector_size(L::kSize)]] = std::uintptr_t;
      constexpr std::uintptr_t kEach = ~std::uintptr_t{0} / 0xff;
      Words ours;
      Words theirs;
      __builtin_memcpy(&ours, left, L::kSize);
      __builtin_memcpy(&theirs, right, L::kSize);
      // Adding 0x80 - n to seven bits carries into the eighth if they are at least n.
      const Words capital = ours & kEach * 0x5f;
      const Words letters =
          (capital + kEach * (0x80 - 'A')) & ~((capital + kEach * (0x7f - 'Z')) | ours);
      const Words case_bits = letters >> 2 & kEach * 0x20;
      ours |= case_bits;
      theirs |= case_bits;
      return ByBytes::stops<L>(reinterpret_cast<const char*>(&ours),
                               reinterpret_cast<const char*>(&theirs));
    }
  }
};

// Two strings are rarely aligned alike, so this loop reads unaligned blocks, in stretches that end
// where either string reaches the end of a page. All positions are in bytes.
template <class Way>
struct CompareStringsLoop {
  using Unit = typename Way::Unit;

  template <class L>
  static auto stops(const char* left, const char* right) {
    return Way::template stops<L>(left, right);
  }

  static auto key_at(const char* text, std::size_t at) {
    return Way::key(reinterpret_cast<const Unit*>(text)[at / sizeof(Unit)]);
  }

  // The index at which the strings differ or end, or any index from `limit` on.
  template <class L>
  static std::size_t mismatch(const char* left, const char* right, std::size_t limit) {
    std::size_t at = 0;
    while (at < limit) {
      const std::size_t left_room = left_on_page(left + at);
      const std::size_t right_room = left_on_page(right + at);
      const std::size_t end = at + (left_room < right_room ? left_room : right_room);
      if (end < L::kSize) {
        for (; at != end; at += sizeof(Unit)) {
          if (key_at(left, at) != key_at(right, at) || key_at(left, at) == 0) return at;
        }
        continue;
      }
      const std::size_t last = end - L::kSize;
      for (; at < last; at += L::kSize) {
        if (const auto mask = stops<L>(left + at, right + at)) return at + first_byte<L>(mask);
        if (at >= limit) return at;
      }
      if (const auto mask = stops<L>(left + last, right + last)) return last + first_byte<L>(mask);
      at = end;
    }
    return at;
  }

  static int order(const char* left, const char* right, std::size_t at, std::size_t limit) {
    if (at >= limit) return 0;
    const auto ours = key_at(left, at);
    const auto theirs = key_at(right, at);
    if constexpr (sizeof(Unit) == 1) return static_cast<int>(ours - theirs);
    return ours < theirs ? -1 : int{ours > theirs};
  }

  template <class L>
  static int run(const char* left, const char* right, std::size_t limit) {
    return order(left, right, mismatch<L>(left, right, limit), limit);
  }
  static std::size_t bytes_handled(int, const char*, const char*, std::size_t) {
    return kShort;  // a guess: the result does not tell
  }
};

// Compares at most `limit` bytes of two strings. `limit` is not 0.
template <class Way = ByBytes>
int compare_strings(const char* left, const char* right, std::size_t limit) {
  using Loop = CompareStringsLoop<Way>;
  if (head_is_readable(left) && head_is_readable(right)) [[likely]] {
    if (const auto mask = Loop::template stops<Head>(left, right)) [[likely]] {
      return Loop::order(left, right, first_byte<Head>(mask), limit);
    }
  }
  return arch::run_widest<Loop>(left, right, limit);
}

}  // namespace bobbin::string
