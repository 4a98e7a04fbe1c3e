// The facts of aarch64: its names, its TLS ABI and what its relocations mean.
#pragma once

#include "arch/target.h"

namespace bobbin::arch {

constexpr Relocation classify_aarch64(std::uint32_t type) {
  using enum Relocation;
  // clang-format off
  switch (type) {
    case R_AARCH64_NONE:            return kNone;
    case R_AARCH64_RELATIVE:        return kRelative;
    case R_AARCH64_ABS64:           return kAbsolute;
    case R_AARCH64_GLOB_DAT:        return kGotSlot;
    case R_AARCH64_JUMP_SLOT:       return kCall;
    case R_AARCH64_COPY:            return kCopy;
    case R_AARCH64_IRELATIVE:       return kIndirect;
    case R_AARCH64_TLS_DTPMOD:      return kTlsModule;
    case R_AARCH64_TLS_DTPREL:      return kTlsBlockOffset;
    case R_AARCH64_TLS_TPREL:       return kTpOffset;
    case R_AARCH64_TLSDESC:         return kTlsDescriptor;
    default:                        return kUnknown;
  }
  // clang-format on
}

inline constexpr Target kAarch64 = {
    .name = "aarch64",
    .aliases = "arm64 armv8",
    .triple = "aarch64-linux-gnu",
    .emulator = "qemu-aarch64",
    .machine = EM_AARCH64,
    .bits = 64,
    .thread_pointer = "tpidr_el0",
    .descriptor_dialect = "desc",
    .traditional_dialect = "trad",
    .tls = {.variant = Variant::kAboveTp, .gap = 16},
    .classify = classify_aarch64,
};

}  // namespace bobbin::arch
