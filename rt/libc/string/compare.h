// Comparing memory and strings. See blocks.h for the method.
#pragma once

#include "rt/base/rarely.h"
#include "rt/libc/locale/ascii.h"
#include "rt/libc/string/blocks.h"

namespace bobbin::string {

inline int order(char left, char right) {
  return static_cast<unsigned char>(left) - static_cast<unsigned char>(right);
}
inline int order(wchar_t left, wchar_t right) { return int{left > right} - int{left < right}; }

struct Compare {
  template <class L, class Unit>
  static int run(const Unit* left, const Unit* right, std::size_t count) {
    constexpr std::size_t kBlock = L::kCount;
    const auto differ = [=](std::size_t at) { return L::differ(left + at, right + at); };
    const auto differs_in_group = [=](std::size_t at) {
      if constexpr (requires { &L::group_differs; }) return L::group_differs(left + at, right + at);
      return any_in_group<L>(at, differ);
    };
    const auto order_at = [=](std::size_t at, typename L::Mask mask) {
      if (mask == 0) return 0;
      at += first_unit<L>(mask);
      return order(left[at], right[at]);
    };
    if (count <= kBlock) [[likely]] {
      if (count == 0) [[unlikely]] {
        return 0;
      }
      if constexpr (requires { L::differ_first(left, right, count); }) {
        return order_at(0, L::differ_first(left, right, count));
      } else if (fits_on_page<L>(left) && fits_on_page<L>(right)) [[likely]] {
        return order_at(0, differ(0) & first_units<L>(count));
      }
      for (std::size_t at = 0; at != count; ++at) {
        if (left[at] != right[at]) return order(left[at], right[at]);
      }
      return 0;
    }

    // Equal groups are passed over. Then the difference, if any, is within four blocks. The last
    // group and the last block overlap the ones before them.
    const std::size_t last = count - kBlock;
    std::size_t at = 0;
    if (count > 4 * kBlock && !rarely(differs_in_group(0))) {
      const std::size_t last_group = count - 4 * kBlock;
      at = last_group;
      if (rarely(count > 8 * kBlock)) {
        for (at = 4 * kBlock - skew_of<L>(left); !rarely(differs_in_group(at));) {
          at += 4 * kBlock;
          if (at >= last_group) break;
        }
        count_work<L>(at);
      }
      if (!rarely(at < last_group)) {
        if (!rarely(differs_in_group(last_group))) return 0;
        at = last_group;
      }
    }
#pragma GCC unroll 4
    for (int step = 0; step != 4; ++step, at += kBlock) {
      if (at >= last) break;
      if (const auto mask = differ(at)) [[unlikely]] {
        return order_at(at, mask);
      }
    }
    return order_at(last, differ(last));
  }
};

// The ways to compare strings. Each has the `key` by which a unit is ordered, and a mask of the
// `stops` in a block: the units that differ or end the string.
struct Exactly {
  static auto key(auto unit) { return unit; }
  template <class L, class Unit>
  static auto stops(const Unit* left, const Unit* right) {
    return L::differ_or_null(left, right);
  }
};

struct IgnoringCase {
  static char key(char unit) { return ascii::to_lower(unit); }

  // The cases of a letter differ in one bit. Set it in both blocks wherever the left has a letter.
  template <class L>
  static auto stops(const char* left, const char* right) {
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
    return L::differ_or_null(reinterpret_cast<const char*>(&ours),
                             reinterpret_cast<const char*>(&theirs));
  }
};

template <class Way>
struct CompareStrings {
  template <class L, class Unit, class Limit = NoLimit>
  static int run(const Unit* left, const Unit* right, Limit limit = {}) {
    const std::size_t at = mismatch<L>(left, right, limit);
    if (at < limit) return order(Way::key(left[at]), Way::key(right[at]));
    return 0;
  }

 private:
  // The index at which the strings differ or end, or any index from `limit` on.
  template <class L, class Unit>
  static std::size_t mismatch(const Unit* left, const Unit* right, auto limit) {
    constexpr std::size_t kBlock = L::kCount;
    const auto stops = [=](std::size_t at) {
      return Way::template stops<L>(left + at, right + at);
    };

    if (0 < limit && fits_on_page<L>(left) && fits_on_page<L>(right)) [[likely]] {
      if (const auto mask = stops(0)) [[likely]] {
        return first_unit<L>(mask);
      }
    } else {
      for (std::size_t at = 0; at != kBlock; ++at) {
        if (!(at < limit) || Way::key(left[at]) != Way::key(right[at]) || left[at] == 0) return at;
      }
    }

    // Two strings are rarely aligned alike, so only the left one's blocks are. Before a block of
    // the right one crosses into a new page, the block that ends there shows that the string does.
    std::size_t at = kBlock - skew_of<L>(left);
    for (; at < limit; at += kBlock) {
      if (!fits_on_page<L>(right + at)) [[unlikely]] {
        const std::size_t page_end = at + -address(right + at) % kPage / sizeof(Unit);
        if (page_end > kBlock) {
          if (const auto mask = stops(page_end - kBlock)) {
            return page_end - kBlock + first_unit<L>(mask);
          }
          if (!(page_end < limit)) return page_end;
        }
      }
      if (const auto mask = stops(at)) [[likely]] {
        count_work<L>(at);
        return at + first_unit<L>(mask);
      }
    }
    count_work<L>(at);
    return at;
  }
};

}  // namespace bobbin::string
