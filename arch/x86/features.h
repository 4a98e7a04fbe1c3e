// The CPU's features, as glibc's libm reads them on x86_64 and i386.
//
// libm has several versions of functions such as `exp`, which differ in the last bit of some
// results. It chooses among them by reading a structure that belongs to glibc's loader. A program
// computes the same numbers on Bobbin only if that structure says the same.
#pragma once

#include <cstddef>
#include <cstdint>

#include "arch/x86/cpuid.h"

namespace bobbin::arch {

// glibc 2.36's `struct cpu_features`. We fill in the bits that libm and libmvec test.
struct CpuFeatures {
  struct Leaf {
    Registers reported;  // by cpuid
    Registers usable;    // those whose registers the kernel also saves
  };

  std::uint32_t identity[5];
  Leaf basic;       // leaf 1
  Leaf structured;  // leaf 7
  Leaf extended;    // leaf 0x80000001
  std::byte unused[512];
};
static_assert(offsetof(CpuFeatures, basic.usable.ecx) == 0x2c);
static_assert(offsetof(CpuFeatures, structured.usable.ebx) == 0x48);
static_assert(offsetof(CpuFeatures, extended.usable.ecx) == 0x6c);

// In a virtual machine each cpuid traps to the hypervisor, so this asks as little as it can.
inline void read_features(CpuFeatures& features) {
  const Registers basic = cpuid(1);
  features.basic.usable.edx = basic.edx & (bit_SSE | bit_SSE2);
  features.basic.usable.ecx = basic.ecx & bit_SSE4_1;
  const std::uint32_t state = has_all(basic.ecx, bit_OSXSAVE | bit_AVX) ? saved_state() : 0;
  if (!has_all(state, kAvxState)) return;
  features.basic.usable.ecx |= basic.ecx & (bit_AVX | bit_FMA);

  // Leaf 7 exists, since leaf 13 describes the state that we have just seen.
  const std::uint32_t structured = cpuid(7).ebx;
  features.structured.usable.ebx = structured & bit_AVX2;
  if (has_all(state, kAvx512State) && has_all(structured, bit_AVX512F)) {
    features.structured.usable.ebx |= structured & (bit_AVX512F | bit_AVX512DQ);
  }

  // libm falls back on FMA4 only where it cannot have these two.
  if (has_all(basic.ecx, bit_FMA) && has_all(structured, bit_AVX2)) return;
  features.extended.usable.ecx = cpuid(0x80000001).ecx & bit_FMA4;
}

}  // namespace bobbin::arch
