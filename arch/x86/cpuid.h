// Asking an x86 processor what it has, and which of that the kernel lets us use.
#pragma once

#include <cpuid.h>

#include <cstdint>

namespace bobbin::arch {

struct Registers {
  std::uint32_t eax, ebx, ecx, edx;
};

inline Registers cpuid(std::uint32_t leaf) {
  Registers result = {};
  __cpuid_count(leaf, 0, result.eax, result.ebx, result.ecx, result.edx);
  return result;
}

inline constexpr std::uint32_t kAvxState = 0x06;
inline constexpr std::uint32_t kAvx512State = 0xe0;

// The register files that the kernel saves when it switches tasks.
inline std::uint32_t saved_state() {
  std::uint32_t low = 0;
  asm volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
}

constexpr bool has_all(std::uint32_t word, std::uint32_t bits) { return (word & bits) == bits; }

}  // namespace bobbin::arch
