// The facts of ppc64le: its names, its TLS ABI and what its relocations mean.
#pragma once

#include "arch/target.h"

namespace bobbin::arch {

constexpr Relocation classify_ppc64le(std::uint32_t type) {
  using enum Relocation;
  // clang-format off
  switch (type) {
    case R_PPC64_NONE:              return kNone;
    case R_PPC64_RELATIVE:          return kRelative;
    case R_PPC64_ADDR64:            return kAbsolute;
    case R_PPC64_UADDR64:           return kAbsolute;
    case R_PPC64_GLOB_DAT:          return kGotSlot;
    case R_PPC64_JMP_SLOT:          return kCall;
    case R_PPC64_COPY:              return kCopy;
    case R_PPC64_IRELATIVE:         return kIndirect;
    case R_PPC64_DTPMOD64:          return kTlsModule;
    case R_PPC64_DTPREL64:          return kTlsBlockOffset;
    case R_PPC64_TPREL64:           return kTpOffset;
    default:                        return kUnknown;
  }
  // clang-format on
}

inline constexpr Target kPpc64le = {
    .name = "ppc64le",
    .aliases = "ppc64el powerpc64le",
    .triple = "powerpc64le-linux-gnu",
    .emulator = "qemu-ppc64le",
    .machine = EM_PPC64,
    .bits = 64,
    .thread_pointer = "r13",
    .known_libm_versions = "2.36",
    .tls = {.variant = Variant::kAboveTp, .tp_bias = 0x7000, .dtv_bias = 0x8000},
    .classify = classify_ppc64le,
};

}  // namespace bobbin::arch
