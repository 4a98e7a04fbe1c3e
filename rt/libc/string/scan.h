// Looking for a byte. See blocks.h for the method.
#pragma once

#include "rt/libc/string/blocks.h"

namespace bobbin::string {

// A limit that costs nothing to check.
struct NoLimit {
  friend constexpr bool operator<(std::size_t /*index*/, NoLimit /*limit*/) { return true; }
};

// The index of the first byte for which `match(block)` sets a bit, or any index from `limit` on if
// there is none before it. Reads no page after the match, so `limit` may overstate; it is not 0.
template <class L>
std::size_t scan(const char* text, auto limit, auto match) {
  constexpr std::size_t kBlock = L::kSize;
  constexpr std::size_t kGroup = 4 * kBlock;
  const std::size_t skew = address(text) % kBlock;
  if (const auto mask = match(text - skew) >> (skew * L::kBitsPerByte)) return first_byte<L>(mask);

  // Four single blocks lead to an aligned group, and then find the match in the group that has it.
  for (std::size_t at = kBlock - skew;;) {
    for (const std::size_t end = at + kGroup; at != end; at += kBlock) {
      if (!(at < limit)) return at;
      if (const auto mask = match(text + at)) return at + first_byte<L>(mask);
    }
    for (at -= address(text + at) % kGroup; at + kGroup < limit; at += kGroup) {
      const char* group = text + at;
      if (match(group) | match(group + kBlock) | match(group + 2 * kBlock) |
          match(group + 3 * kBlock)) {
        break;
      }
    }
  }
}

// Most strings are short: each function tries one unaligned block before it starts a loop.
inline bool block_is_readable(const char* text) { return left_on_page(text) >= Lanes::kSize; }

struct LengthLoop {
  template <class L>
  static std::size_t run(const char* text) {
    return scan<L>(text, NoLimit{}, [](const char* block) { return L::equal(block, 0); });
  }
  static std::size_t bytes_handled(std::size_t length, const char*) { return length; }
};

inline std::size_t length(const char* text) {
  if (block_is_readable(text)) [[likely]] {
    if (const auto mask = Lanes::equal(text, 0)) return first_byte<Lanes>(mask);
  }
  return arch::run_widest<LengthLoop>(text);
}

struct FindLoop {
  template <class L>
  static const char* run(const char* text, char byte, std::size_t size) {
    const std::size_t at = scan<L>(text, size, [=](const char* in) { return L::equal(in, byte); });
    return at < size ? text + at : nullptr;
  }
  static std::size_t bytes_handled(const char* found, const char* text, char, std::size_t size) {
    return found != nullptr ? address(found) - address(text) : size;
  }
};

inline const char* find(const char* text, char byte, std::size_t size) {
  if (size == 0) return nullptr;
  if (block_is_readable(text)) [[likely]] {
    if (const auto mask = Lanes::equal(text, byte)) {
      const std::size_t at = first_byte<Lanes>(mask);
      return at < size ? text + at : nullptr;
    }
    if (size <= Lanes::kSize) return nullptr;
  }
  return arch::run_widest<FindLoop>(text, byte, size);
}

struct FindOrEndLoop {
  template <class L>
  static auto match(const char* block, char byte) {
    return L::equal(block, byte) | L::equal(block, 0);
  }
  template <class L>
  static const char* run(const char* text, char byte) {
    return text + scan<L>(text, NoLimit{}, [=](const char* in) { return match<L>(in, byte); });
  }
  static std::size_t bytes_handled(const char* found, const char* text, char) {
    return address(found) - address(text);
  }
};

// The first `byte` in a string, or else its terminator.
inline const char* find_or_end(const char* text, char byte) {
  if (block_is_readable(text)) [[likely]] {
    if (const auto mask = FindOrEndLoop::match<Lanes>(text, byte)) {
      return text + first_byte<Lanes>(mask);
    }
  }
  return arch::run_widest<FindOrEndLoop>(text, byte);
}

inline const char* find_last(const char* text, char byte, std::size_t size) {
  for (; size >= Lanes::kSize; size -= Lanes::kSize) {
    const char* block = text + size - Lanes::kSize;
    if (const auto mask = Lanes::equal(block, byte)) {
      return block + static_cast<std::size_t>(std::bit_width(mask) - 1) / Lanes::kBitsPerByte;
    }
  }
  while (size-- != 0) {
    if (text[size] == byte) return text + size;
  }
  return nullptr;
}

}  // namespace bobbin::string
