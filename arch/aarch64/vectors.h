// Lanes (see arch/vectors.h) for Advanced SIMD, which every aarch64 processor has.
#pragma once

#include <cstddef>
#include <cstdint>

#include "arch/vector_lanes.h"

namespace bobbin::arch {

struct SimdRegister {
  using Mask = std::uint64_t;
  static constexpr std::size_t kSize = 16;
  static constexpr std::size_t kBitsPerByte = 4;

  // No instruction gathers one bit from each byte, but one keeps the middle of each pair of bytes.
  static Mask gather(auto flags) {
    using Pairs [[gnu::vector_size(16)]] = std::uint16_t;
    using Middles [[gnu::vector_size(8)]] = std::uint8_t;
    return __builtin_bit_cast(
        Mask, __builtin_convertvector(__builtin_bit_cast(Pairs, flags) >> 4, Middles));
  }
};

template <class Unit>
using Lanes = VectorLanes<Unit, SimdRegister>;

}  // namespace bobbin::arch
