// The facts of i386: its names, its TLS ABI and what its relocations mean.
#pragma once

#include "arch/target.h"

namespace bobbin::arch {

constexpr Relocation classify_i386(std::uint32_t type) {
  using enum Relocation;
  // clang-format off
  switch (type) {
    case R_386_NONE:                return kNone;
    case R_386_RELATIVE:            return kRelative;
    case R_386_32:                  return kAbsolute;
    case R_386_PC32:                return kPcRelative;
    case R_386_GLOB_DAT:            return kGotSlot;
    case R_386_JMP_SLOT:            return kCall;
    case R_386_COPY:                return kCopy;
    case R_386_IRELATIVE:           return kIndirect;
    case R_386_TLS_DTPMOD32:        return kTlsModule;
    case R_386_TLS_DTPOFF32:        return kTlsBlockOffset;
    case R_386_TLS_TPOFF:           return kTpOffset;
    case R_386_TLS_TPOFF32:         return kNegatedTpOffset;
    case R_386_TLS_DESC:            return kTlsDescriptor;
    default:                        return kUnknown;
  }
  // clang-format on
}

inline constexpr Target kI386 = {
    .name = "i386",
    .aliases = "x86 i486 i586 i686 ia32",
    .triple = "i686-linux-gnu",
    .emulator = "qemu-i386",
    .machine = EM_386,
    .bits = 32,
    .explicit_addends = false,
    .thread_pointer = "%gs base",
    .descriptor_dialect = "gnu2",
    .traditional_dialect = "gnu",
    .known_libm_versions = "2.36",
    .tls = {.variant = Variant::kBelowTp},
    .classify = classify_i386,
};

}  // namespace bobbin::arch
