// Lanes (see arch/vectors.h) for SSE2, AVX2 and AVX-512, and the choice between them.
//
// Only `cpuid` tells which the processor has, and in a virtual machine it traps: tens of
// microseconds, more than a short program could win back. So a process starts on SSE2 and counts
// the bytes that its loops handle. It asks once they are enough to pay for the question.
#pragma once

#include <cpuid.h>

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "rt/base/align.h"

namespace bobbin::arch {

using Bytes16 [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = char;
using Bytes32 [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = char;
using Bytes64 [[gnu::vector_size(64), gnu::aligned(1), gnu::may_alias]] = char;
using Wides16 [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = int;
using Wides32 [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = int;
using Wides64 [[gnu::vector_size(64), gnu::aligned(1), gnu::may_alias]] = int;

struct Lanes {
  using Mask = std::uint32_t;
  static constexpr std::size_t kSize = 16;
  static constexpr std::size_t kBitsPerByte = 1;

  static Mask equal(const char* block, char byte) {
    const auto flags = *reinterpret_cast<const Bytes16*>(block) == byte;
    return static_cast<Mask>(__builtin_ia32_pmovmskb128(Bytes16(flags)));
  }
  static Mask equal_wide(const char* block, wchar_t wanted) {
    const auto flags = *reinterpret_cast<const Wides16*>(block) == int{wanted};
    return static_cast<Mask>(__builtin_ia32_pmovmskb128(Bytes16(flags)));
  }
  static Mask differ(const char* left, const char* right) {
    const auto flags =
        *reinterpret_cast<const Bytes16*>(left) == *reinterpret_cast<const Bytes16*>(right);
    return static_cast<Mask>(__builtin_ia32_pmovmskb128(Bytes16(flags))) ^ 0xffff;
  }
  static void fill(char* block, char byte) {
    *reinterpret_cast<Bytes16*>(block) = Bytes16{} + byte;
  }
};

struct Avx2Lanes {
  using Mask = std::uint32_t;
  static constexpr std::size_t kSize = 32;
  static constexpr std::size_t kBitsPerByte = 1;

  [[gnu::target("avx2")]] static Mask equal(const char* block, char byte) {
    const auto flags = *reinterpret_cast<const Bytes32*>(block) == byte;
    return static_cast<Mask>(__builtin_ia32_pmovmskb256(Bytes32(flags)));
  }
  [[gnu::target("avx2")]] static Mask equal_wide(const char* block, wchar_t wanted) {
    const auto flags = *reinterpret_cast<const Wides32*>(block) == int{wanted};
    return static_cast<Mask>(__builtin_ia32_pmovmskb256(Bytes32(flags)));
  }
  [[gnu::target("avx2")]] static Mask differ(const char* left, const char* right) {
    const auto flags =
        *reinterpret_cast<const Bytes32*>(left) == *reinterpret_cast<const Bytes32*>(right);
    return ~static_cast<Mask>(__builtin_ia32_pmovmskb256(Bytes32(flags)));
  }
  [[gnu::target("avx2")]] static void fill(char* block, char byte) {
    *reinterpret_cast<Bytes32*>(block) = Bytes32{} + byte;
  }
};

struct Avx512Lanes {
  using Mask = std::uint64_t;
  static constexpr std::size_t kSize = 64;
  static constexpr std::size_t kBitsPerByte = 1;
  static constexpr int kEqual = 0;  // predicates of vpcmpb
  static constexpr int kNotEqual = 4;

  [[gnu::target("avx512bw")]] static Mask equal(const char* block, char byte) {
    return __builtin_ia32_cmpb512_mask(Bytes64{} + byte, *reinterpret_cast<const Bytes64*>(block),
                                       kEqual, ~Mask{0});
  }
  [[gnu::target("avx512bw,bmi2")]] static Mask equal_wide(const char* block, wchar_t wanted) {
    const Mask found = __builtin_ia32_cmpd512_mask(
        Wides64{} + int{wanted}, *reinterpret_cast<const Wides64*>(block), kEqual, 0xffff);
    return __builtin_ia32_pdep_di(found, 0x1111'1111'1111'1111);
  }
  [[gnu::target("avx512bw")]] static Mask differ(const char* left, const char* right) {
    return __builtin_ia32_cmpb512_mask(*reinterpret_cast<const Bytes64*>(left),
                                       *reinterpret_cast<const Bytes64*>(right), kNotEqual,
                                       ~Mask{0});
  }
  [[gnu::target("avx512bw")]] static void fill(char* block, char byte) {
    *reinterpret_cast<Bytes64*>(block) = Bytes64{} + byte;
  }
};

// Once a copy no longer fits in the first-level cache, `rep movsb` wins, since it need not read the
// lines that it overwrites. Every processor for which we choose AVX-512 has the fast kind.
template <class L>
bool copy_by_lines(char* to, const char* from, std::size_t size) {
  const std::size_t distance =
      to > from ? address(to) - address(from) : address(from) - address(to);
  if (L::kSize != Avx512Lanes::kSize || size < 16 * kKiB || distance < size) return false;
  asm volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(size) : : "memory");
  return true;
}

// The size of the widest lanes that both the processor and the kernel support.
inline std::uint8_t ask_vector_size() {
  unsigned eax = 0;
  unsigned ebx = 0;
  unsigned ecx = 0;
  unsigned edx = 0;
  __cpuid(1, eax, ebx, ecx, edx);
  if ((ecx & bit_OSXSAVE) == 0) return Lanes::kSize;

  constexpr unsigned kAvxState = 0x06;
  constexpr unsigned kAvx512State = 0xe6;
  unsigned saved_state = 0;
  asm volatile("xgetbv" : "=a"(saved_state), "=d"(edx) : "c"(0));
  if ((saved_state & kAvxState) != kAvxState) return Lanes::kSize;

  __cpuid_count(7, 0, eax, ebx, ecx, edx);
  constexpr unsigned kAvx2 = bit_AVX2 | bit_BMI | bit_BMI2;
  if ((ebx & kAvx2) != kAvx2) return Lanes::kSize;
  // VBMI2 is not used. The processors from before it lower their clock for 64-byte vectors.
  const bool avx512 = (saved_state & kAvx512State) == kAvx512State && (ebx & bit_AVX512BW) != 0 &&
                      (ecx & bit_AVX512VBMI2) != 0;
  return avx512 ? Avx512Lanes::kSize : Avx2Lanes::kSize;
}

// Threads race on these freely: a lost count only delays the question, and all get one answer.
inline constinit std::atomic<std::uint8_t> vector_size{0};  // 0 until asked
inline constinit std::atomic<std::size_t> bytes_before_asking{std::size_t{1} << 20};

[[gnu::cold, gnu::noinline]] inline void count_narrow_work(std::size_t bytes) {
  const std::size_t left = bytes_before_asking.load(std::memory_order_relaxed);
  if (bytes < left) {
    bytes_before_asking.store(left - bytes, std::memory_order_relaxed);
  } else {
    vector_size.store(ask_vector_size(), std::memory_order_relaxed);
  }
}

// `flatten` draws the whole loop into a function that may use the wider instructions.
template <class Loop, class... Args>
[[gnu::target("avx512bw,bmi,bmi2"), gnu::flatten, gnu::aligned(64)]] auto run_avx512(Args... args) {
  return Loop::template run<Avx512Lanes>(args...);
}

template <class Loop, class... Args>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto run_avx2(Args... args) {
  return Loop::template run<Avx2Lanes>(args...);
}

template <class Loop, class... Args>
[[gnu::noinline, gnu::flatten]] auto run_sse2(Args... args) {
  const auto result = Loop::template run<Lanes>(args...);
  if (vector_size.load(std::memory_order_relaxed) == 0) {
    count_narrow_work(Loop::bytes_handled(result, args...));
  }
  return result;
}

template <class Loop, class... Args>
auto run_widest(Args... args) {
  const std::uint8_t size = vector_size.load(std::memory_order_relaxed);
  if (size == Avx512Lanes::kSize) [[likely]] {
    return run_avx512<Loop>(args...);
  }
  if (size == Avx2Lanes::kSize) return run_avx2<Loop>(args...);
  return run_sse2<Loop>(args...);
}

}  // namespace bobbin::arch
