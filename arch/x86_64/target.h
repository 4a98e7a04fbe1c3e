// The facts of x86_64: its names, its TLS ABI and what its relocations mean.
#pragma once

#include "arch/target.h"

namespace bobbin::arch {

constexpr Relocation classify_x86_64(std::uint32_t type) {
  using enum Relocation;
  // clang-format off
  switch (type) {
    case R_X86_64_NONE:             return kNone;
    case R_X86_64_RELATIVE:         return kRelative;
    case R_X86_64_64:               return kAbsolute;
    case R_X86_64_GLOB_DAT:         return kGotSlot;
    case R_X86_64_JUMP_SLOT:        return kCall;
    case R_X86_64_COPY:             return kCopy;
    case R_X86_64_IRELATIVE:        return kIndirect;
    case R_X86_64_DTPMOD64:         return kTlsModule;
    case R_X86_64_DTPOFF64:         return kTlsBlockOffset;
    case R_X86_64_TPOFF64:          return kTpOffset;
    case R_X86_64_TLSDESC:          return kTlsDescriptor;
    default:                        return kUnknown;
  }
  // clang-format on
}

inline constexpr Target kX86_64 = {
    .name = "x86_64",
    .aliases = "amd64 x64 x86-64",
    .triple = "x86_64-linux-gnu",
    .emulator = "qemu-x86_64",
    .machine = EM_X86_64,
    .bits = 64,
    .thread_pointer = "%fs base",
    .descriptor_dialect = "gnu2",
    .traditional_dialect = "gnu",
    .known_libm_versions = "2.36",
    .near_calls = true,
    .constant_got = true,
    .tls = {.variant = Variant::kBelowTp},
    .classify = classify_x86_64,
};

}  // namespace bobbin::arch
