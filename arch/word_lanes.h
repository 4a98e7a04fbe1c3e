// Lanes (see vectors.h) for any target: the bytes of an ordinary register.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace bobbin::arch {

class WordLanes {
 public:
  using Mask = std::uintptr_t;
  static constexpr std::size_t kSize = sizeof(Mask);
  static constexpr std::size_t kBitsPerByte = 8;

  static Mask equal(const char* block, char byte) {
    return nonzero(load(block) ^ repeat(byte)) ^ kTopBits;
  }
  static Mask equal_wide(const char* block, wchar_t wanted) {
    Mask mask = 0;
    for (std::size_t at = 0; at != kSize; at += sizeof wanted) {
      if (*reinterpret_cast<const Wide*>(block + at) == wanted) mask |= Mask{0x80808080} << 8 * at;
    }
    return mask;
  }
  static Mask differ(const char* left, const char* right) { return load(left) ^ load(right); }
  static void fill(char* block, char byte) { *reinterpret_cast<Unaligned*>(block) = repeat(byte); }

 private:
  using Unaligned [[gnu::aligned(1), gnu::may_alias]] = Mask;
  using Wide [[gnu::aligned(1), gnu::may_alias]] = wchar_t;
  static constexpr Mask kOnes = ~Mask{0} / 0xff;
  static constexpr Mask kTopBits = kOnes << 7;

  static Mask repeat(char byte) { return kOnes * static_cast<unsigned char>(byte); }

  static Mask load(const char* block) {
    const Mask word = *reinterpret_cast<const Unaligned*>(block);
    if constexpr (std::endian::native == std::endian::little) return word;
    return static_cast<Mask>(__builtin_bswap64(word) >> (64 - 8 * kSize));
  }

  // Adding 0x7f to the low seven bits of a byte carries into its top bit, and never beyond.
  static Mask nonzero(Mask word) { return (((word & ~kTopBits) + ~kTopBits) | word) & kTopBits; }
};

}  // namespace bobbin::arch
