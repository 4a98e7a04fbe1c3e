// Copying and filling memory. See blocks.h for the method.
#pragma once

#include "rt/libc/string/blocks.h"

namespace bobbin::string {

// Copies from kLeast to 2 * kMost bytes. All are read before any is written, so overlap is
// harmless.
template <class L, std::size_t kLeast, std::size_t kMost>
void move_ends(char* to, const char* from, std::size_t size) {
  by_size<kLeast, kMost>(size, [=]<std::size_t kEnd> {
    Chunk<kEnd, L::kSize> head;
    Chunk<kEnd, L::kSize> tail;
    head.load(from);
    tail.load(from + size - kEnd);
    head.store(to);
    tail.store(to + size - kEnd);
  });
}

struct MoveLoop {
  template <class L>
  static char* run(char* to, const char* from, std::size_t size) {
    if (size <= 8 * L::kSize) {
      move_ends<L, kShort, 4 * L::kSize>(to, from, size);
    } else if (arch::copy_by_lines<L>(to, from, size)) {
      return to;
    } else if (address(to) - address(from) >= size) {
      forwards<L::kSize>(to, from, size);
    } else {
      backwards<L::kSize>(to, from, size);
    }
    return to;
  }
  static std::size_t bytes_handled(char*, char*, const char*, std::size_t size) { return size; }

  // The loops store to aligned addresses. The ragged ends are read first, before an overlapping
  // store can spoil them, and written last.
  template <std::size_t kBlock, std::size_t kStep = 4 * kBlock>
  static void forwards(char* to, const char* from, std::size_t size) {
    Chunk<kBlock, kBlock> head;
    Chunk<kStep, kBlock> tail;
    head.load(from);
    tail.load(from + size - kStep);
    for (std::size_t at = kBlock - address(to) % kBlock; at < size - kStep; at += kStep) {
      Chunk<kStep, kBlock> chunk;
      chunk.load(from + at);
      chunk.store(to + at);
    }
    tail.store(to + size - kStep);
    head.store(to);
  }

  template <std::size_t kBlock, std::size_t kStep = 4 * kBlock>
  static void backwards(char* to, const char* from, std::size_t size) {
    Chunk<kStep, kBlock> head;
    Chunk<kBlock, kBlock> tail;
    head.load(from);
    tail.load(from + size - kBlock);
    for (std::size_t end = size - address(to + size) % kBlock; end > kStep; end -= kStep) {
      Chunk<kStep, kBlock> chunk;
      chunk.load(from + end - kStep);
      chunk.store(to + end - kStep);
    }
    head.store(to);
    tail.store(to + size - kBlock);
  }
};

[[gnu::flatten]] inline char* move(char* to, const char* from, std::size_t size) {
  if (size > kShort) return arch::run_widest<MoveLoop>(to, from, size);
  if (size >= 4) {
    move_ends<Lanes, 4, kShort / 2>(to, from, size);
  } else if (size != 0) {
    const char first = from[0];
    const char middle = from[size / 2];
    const char last = from[size - 1];
    to[0] = first;
    to[size / 2] = middle;
    to[size - 1] = last;
  }
  return to;
}

template <class L, std::size_t kSize>
void fill_chunk(char* to, char byte) {
  if constexpr (kSize > L::kSize) {
    fill_chunk<L, kSize / 2>(to, byte);
    fill_chunk<L, kSize / 2>(to + kSize / 2, byte);
  } else if constexpr (kSize == L::kSize) {
    L::fill(to, byte);
  } else {
    using Word = typename RegisterOf<kSize>::type;
    Chunk<kSize, kSize>{~Word{0} / 0xff * static_cast<unsigned char>(byte)}.store(to);
  }
}

template <class L, std::size_t kLeast, std::size_t kMost>
void fill_ends(char* to, char byte, std::size_t size) {
  by_size<kLeast, kMost>(size, [=]<std::size_t kEnd> {
    fill_chunk<L, kEnd>(to, byte);
    fill_chunk<L, kEnd>(to + size - kEnd, byte);
  });
}

struct FillLoop {
  template <class L>
  static char* run(char* to, char byte, std::size_t size) {
    constexpr std::size_t kStep = 4 * L::kSize;
    if (size <= kStep) {
      fill_ends<L, kShort, kStep / 2>(to, byte, size);
      return to;
    }
    L::fill(to, byte);
    for (std::size_t at = L::kSize - address(to) % L::kSize; at < size - kStep; at += kStep) {
      fill_chunk<L, kStep>(to + at, byte);
    }
    fill_chunk<L, kStep>(to + size - kStep, byte);
    return to;
  }
  static std::size_t bytes_handled(char*, char*, char, std::size_t size) { return size; }
};

[[gnu::flatten]] inline char* fill(char* to, char byte, std::size_t size) {
  if (size > kShort) return arch::run_widest<FillLoop>(to, byte, size);
  if (size >= 4) {
    fill_ends<Lanes, 4, kShort / 2>(to, byte, size);
  } else if (size != 0) {
    to[0] = to[size / 2] = to[size - 1] = byte;
  }
  return to;
}

}  // namespace bobbin::string
