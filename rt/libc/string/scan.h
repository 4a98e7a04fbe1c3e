// Looking for a byte. See blocks.h for the method.
#pragma once

#include <algorithm>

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

// Most strings are short: each function looks at the head before it starts a loop.
inline bool head_is_readable(const char* text) {
  return address(text) % kPage <= kPage - Head::kSize;
}

// A mask of the head's first bytes, from one to all of them.
inline Head::Mask first_bytes(std::size_t count) {
  static_assert(Head::kSize * Head::kBitsPerByte == 8 * sizeof(Head::Mask));
  return ~Head::Mask{0} >> ((Head::kSize - count) * Head::kBitsPerByte);
}

struct LengthLoop {
  template <class L>
  static std::size_t run(const char* text) {
    return scan<L>(text, NoLimit{}, [](const char* block) { return L::equal(block, 0); });
  }
  static std::size_t bytes_handled(std::size_t length, const char*) { return length; }
};

inline std::size_t length(const char* text) {
  if (head_is_readable(text)) [[likely]] {
    if (const auto mask = Head::equal(text, 0)) [[likely]] {
      return first_byte<Head>(mask);
    }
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
  if (head_is_readable(text)) [[likely]] {
    const auto mask = Head::equal(text, byte);
    if (mask != 0 && first_byte<Head>(mask) < size) return text + first_byte<Head>(mask);
    if (size <= Head::kSize) [[likely]] {
      return nullptr;
    }
  }
  return arch::run_widest<FindLoop>(text, byte, size);
}

// Looks among `size` bytes of aligned wide characters for `wanted`, and if kOrEnd for a null too.
template <bool kOrEnd>
struct FindWideLoop {
  template <class L>
  static auto match(const char* block, wchar_t wanted) {
    return L::equal_wide(block, wanted) | (kOrEnd ? L::equal_wide(block, 0) : 0);
  }
  template <class L>
  static std::size_t run(const char* text, wchar_t wanted, std::size_t size) {
    return scan<L>(text, size, [=](const char* in) { return match<L>(in, wanted); });
  }
  static std::size_t bytes_handled(std::size_t at, const char*, wchar_t, std::size_t) { return at; }
};

// The size of `count` wide characters, where a huge count stands for no limit.
inline std::size_t wide_bytes(std::size_t count) {
  return std::min(count, PTRDIFF_MAX / sizeof(wchar_t)) * sizeof(wchar_t);
}

// The index of the first match, or `limit`.
template <bool kOrEnd = false>
std::size_t find_wide(const wchar_t* text, wchar_t wanted, std::size_t limit) {
  using Loop = FindWideLoop<kOrEnd>;
  if (limit == 0) return 0;
  const auto* bytes = reinterpret_cast<const char*>(text);
  const auto mask = head_is_readable(bytes) ? Loop::template match<Head>(bytes, wanted) : 0;
  const std::size_t at =
      mask != 0 ? first_byte<Head>(mask) : arch::run_widest<Loop>(bytes, wanted, wide_bytes(limit));
  return std::min(at / sizeof(wchar_t), limit);
}

// Finds where a run of bytes ends that are all among a few `members`, or if not kInside all not.
// It compares each block with each member, which beats a table while they are few.
template <bool kInside>
struct SpanLoop {
  static constexpr std::size_t kMostMembers = Lanes::kSize >= 16 ? 16 : 3;

  template <class L>
  static auto match(const char* block, const char* members) {
    static constexpr char kNulls[kShort] = {};
    typename L::Mask found = kInside ? 0 : L::equal(block, 0);
    for (; *members != 0; ++members) found |= L::equal(block, *members);
    return kInside ? found ^ L::equal(kNulls, 0) : found;
  }
  template <class L>
  static std::size_t run(const char* text, const char* members) {
    return scan<L>(text, NoLimit{}, [=](const char* in) { return match<L>(in, members); });
  }
  static std::size_t bytes_handled(std::size_t count, const char*, const char*) { return count; }
};

template <bool kInside>
std::size_t span_of_few(const char* text, const char* members) {
  if (head_is_readable(text)) [[likely]] {
    if (const auto mask = SpanLoop<kInside>::template match<Head>(text, members)) {
      return first_byte<Head>(mask);
    }
  }
  return arch::run_widest<SpanLoop<kInside>>(text, members);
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
  if (head_is_readable(text)) [[likely]] {
    if (const auto mask = FindOrEndLoop::match<Head>(text, byte)) [[likely]] {
      return text + first_byte<Head>(mask);
    }
  }
  return arch::run_widest<FindOrEndLoop>(text, byte);
}

struct FindLastLoop {
  // `size` is at least a block.
  template <class L>
  static const char* run(const char* text, char byte, std::size_t size) {
    for (; size > L::kSize; size -= L::kSize) {
      const char* block = text + size - L::kSize;
      if (const auto mask = L::equal(block, byte)) return block + last_byte<L>(mask);
    }
    const auto mask = L::equal(text, byte);
    return mask != 0 ? text + last_byte<L>(mask) : nullptr;
  }
  static std::size_t bytes_handled(const char* found, const char* text, char, std::size_t size) {
    return found != nullptr ? address(text + size) - address(found) : size;
  }
};

inline const char* find_last(const char* text, char byte, std::size_t size) {
  if (size > kShort) return arch::run_widest<FindLastLoop>(text, byte, size);
  if (size >= Head::kSize) return FindLastLoop::run<Head>(text, byte, size);
  if (size != 0 && head_is_readable(text)) [[likely]] {
    const auto mask = Head::equal(text, byte) & first_bytes(size);
    return mask != 0 ? text + last_byte<Head>(mask) : nullptr;
  }
  while (size-- != 0) {
    if (text[size] == byte) return text + size;
  }
  return nullptr;
}

}  // namespace bobbin::string
