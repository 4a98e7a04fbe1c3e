// Lanes (see arch/vectors.h) for Advanced SIMD, which every aarch64 processor has.
#pragma once

#include <cstddef>
#include <cstdint>

namespace bobbin::arch {

class Lanes {
 public:
  using Mask = std::uint64_t;
  static constexpr std::size_t kSize = 16;
  static constexpr std::size_t kBitsPerByte = 4;

  static Mask equal(const char* block, char byte) { return narrow(load(block) == byte); }
  static Mask equal_wide(const char* block, wchar_t wanted) {
    using Wides [[gnu::vector_size(16)]] = std::int32_t;
    return narrow(Wides(load(block)) == static_cast<std::int32_t>(wanted));
  }
  static Mask differ(const char* left, const char* right) {
    return ~narrow(load(left) == load(right));
  }
  static void fill(char* block, char byte) { *reinterpret_cast<Block*>(block) = Block{} + byte; }

 private:
  using Block [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = char;
  static Block load(const char* block) { return *reinterpret_cast<const Block*>(block); }

  // No instruction gathers one bit from each byte, but one keeps the middle of each pair of bytes.
  static Mask narrow(auto flags) {
    using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
    using Middles [[gnu::vector_size(8)]] = std::uint8_t;
    return __builtin_bit_cast(
        Mask, __builtin_convertvector(__builtin_bit_cast(Pairs, flags) >> 4, Middles));
  }
};

}  // namespace bobbin::arch
