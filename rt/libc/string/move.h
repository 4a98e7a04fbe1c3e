// Copying and filling memory. See blocks.h for the method.
#pragma once

#include "rt/libc/string/blocks.h"

namespace bobbin::string {

// Calls `ends.operator()<N>()` with the power of two N, from kMost down to kLeast, for which `size`
// lies between N and 2N.
template <std::size_t kLeast, std::size_t kMost>
void by_size(std::size_t size, auto ends) {
  if constexpr (kLeast < kMost) {
    if (size < kMost) return by_size<kLeast, kMost / 2>(size, ends);
  }
  ends.template operator()<kMost>();
}

struct Move {
  template <class L, class Unit>
  static Unit* run(Unit* to, const Unit* from, std::size_t count) {
    bytes<L>(reinterpret_cast<char*>(to), reinterpret_cast<const char*>(from),
             count * sizeof(Unit));
    return to;
  }

 private:
  template <class L>
  static void bytes(char* to, const char* from, std::size_t size) {
    constexpr std::size_t kBlock = L::kSize;
    // All is read before any is written, so overlap is harmless.
    const auto ends = [=]<std::size_t kEnd> {
      Chunk<kEnd, kBlock> head;
      Chunk<kEnd, kBlock> tail;
      head.load(from);
      tail.load(from + size - kEnd);
      head.store(to);
      tail.store(to + size - kEnd);
    };
    if (size <= 2 * kBlock) [[likely]] {
      if (size >= 4) [[likely]] {
        by_size<4, kBlock>(size, ends);
      } else if (size != 0) {
        few(to, from, size);
      }
    } else if (size <= 4 * kBlock) {
      ends.template operator()<2 * kBlock>();
    } else {
      many<L>(to, from, size);
    }
  }

  static void few(char* to, const char* from, std::size_t size) {
    const char first = from[0];
    const char middle = from[size / 2];
    const char last = from[size - 1];
    to[0] = first;
    to[size / 2] = middle;
    to[size - 1] = last;
  }

  // The loops store to aligned addresses. The ragged ends are read first, before an overlapping
  // store can spoil them, and written last.
  template <class L>
  static void many(char* to, const char* from, std::size_t size) {
    constexpr std::size_t kStep = 2 * L::kSize;
    using Step = Chunk<kStep, L::kSize>;
    if constexpr (requires { L::copy_lines(to, from, size); }) {
      if (L::copy_lines(to, from, size)) return;
    }
    count_work<L>(size / sizeof(typename L::Unit));
    Step head;
    Step tail;
    head.load(from);
    tail.load(from + size - kStep);
    const bool forwards = address(to) - address(from) >= size;
    const std::size_t stride = forwards ? kStep : -kStep;
    const std::size_t first = kStep - address(to) % L::kSize;
    const std::size_t last = first + (size - first - kStep - 1) / kStep * kStep;
    for (std::size_t at = forwards ? first : last, end = (forwards ? last : first) + stride;
         at != end; at += stride) {
      Step step;
      step.load(from + at);
      step.store(to + at);
    }
    head.store(to);
    tail.store(to + size - kStep);
  }
};

struct Fill {
  template <class L, class Unit>
  static Unit* run(Unit* to, Unit unit, std::size_t count) {
    constexpr std::size_t kBlock = L::kCount;
    if (count <= kBlock) [[likely]] {
      if (count != 0) [[likely]] {
        few<L>(to, unit, count);
      }
      return to;
    }
    // Up to two blocks, the inner pair repeats the outer one, which is cheaper than a jump.
    const std::size_t inner = count > 2 * kBlock ? kBlock : 0;
    L::fill(to, unit);
    L::fill(to + inner, unit);
    L::fill(to + count - kBlock - inner, unit);
    L::fill(to + count - kBlock, unit);
    if (count <= 4 * kBlock) [[likely]] {
      return to;
    }
    count_work<L>(count);
    Unit* const last = to + count - 4 * kBlock;
    L::fill(to + 2 * kBlock, unit);
    L::fill(to + 3 * kBlock, unit);
    L::fill(last, unit);
    L::fill(last + kBlock, unit);
    for (Unit* next = to + 4 * kBlock - skew_of<L>(to); next < last; next += 4 * kBlock) {
#pragma GCC unroll 4
      for (std::size_t block = 0; block != 4; ++block) L::fill(next + block * kBlock, unit);
    }
    return to;
  }

 private:
  template <class L, class Unit>
  static void few(Unit* to, Unit unit, std::size_t count) {
    const std::size_t size = count * sizeof(Unit);
    if constexpr (requires { L::fill_first(to, unit, count); }) {
      L::fill_first(to, unit, count);
    } else if (size < 4) {
      to[0] = to[count / 2] = to[count - 1] = unit;
    } else {
      using Unsigned = std::make_unsigned_t<Unit>;
      const std::uint64_t word = ~std::uint64_t{0} / Unsigned(-1) * static_cast<Unsigned>(unit);
      auto* bytes = reinterpret_cast<char*>(to);
      by_size<4, L::kSize <= 8 ? 4 : L::kSize / 2>(size, [=]<std::size_t kEnd> {
        constexpr std::size_t kWord = kEnd < 8 ? kEnd : 8;
        for (std::size_t at = 0; at != kEnd; at += kWord) {
          __builtin_memcpy(bytes + at, &word, kWord);
          __builtin_memcpy(bytes + size - kEnd + at, &word, kWord);
        }
      });
    }
  }
};

}  // namespace bobbin::string
