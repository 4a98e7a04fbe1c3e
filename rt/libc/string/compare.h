// Comparing memory and strings. See blocks.h for the method.
#pragma once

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

// Two strings are rarely aligned alike, so this loop reads unaligned blocks, in stretches that end
// where either string reaches the end of a page.
struct CompareStringsLoop {
  template <class L>
  static auto stops(const char* left, const char* right) {
    return L::differ(left, right) | L::equal(left, 0);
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
        for (; at != end; ++at) {
          if (left[at] != right[at] || left[at] == 0) return at;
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
    return at < limit ? difference_at(left, right, at) : 0;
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
inline int compare_strings(const char* left, const char* right, std::size_t limit) {
  if (head_is_readable(left) && head_is_readable(right)) [[likely]] {
    if (const auto mask = CompareStringsLoop::stops<Head>(left, right)) [[likely]] {
      return CompareStringsLoop::order(left, right, first_byte<Head>(mask), limit);
    }
  }
  return arch::run_widest<CompareStringsLoop>(left, right, limit);
}

}  // namespace bobbin::string
