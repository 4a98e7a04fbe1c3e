// The facts of arm: its names, its TLS ABI and what its relocations mean.
#pragma once

#include "arch/target.h"

namespace bobbin::arch {

constexpr Relocation classify_arm(std::uint32_t type) {
  using enum Relocation;
  // clang-format off
  switch (type) {
    case R_ARM_NONE:                return kNone;
    case R_ARM_RELATIVE:            return kRelative;
    case R_ARM_ABS32:               return kAbsolute;
    case R_ARM_REL32:               return kPcRelative;
    case R_ARM_GLOB_DAT:            return kGotSlot;
    case R_ARM_JUMP_SLOT:           return kCall;
    case R_ARM_COPY:                return kCopy;
    case R_ARM_IRELATIVE:           return kIndirect;
    case R_ARM_TLS_DTPMOD32:        return kTlsModule;
    case R_ARM_TLS_DTPOFF32:        return kTlsBlockOffset;
    case R_ARM_TLS_TPOFF32:         return kTpOffset;
    case R_ARM_TLS_DESC:            return kTlsDescriptor;
    default:                        return kUnknown;
  }
  // clang-format on
}

inline constexpr Target kArm = {
    .name = "arm",
    .aliases = "armhf arm32 armv7 armv7l",
    .triple = "arm-linux-gnueabihf",
    .emulator = "qemu-arm",
    .machine = EM_ARM,
    .bits = 32,
    .explicit_addends = false,
    .thread_pointer = "TPIDRURO",
    .descriptor_dialect = "gnu2",
    .traditional_dialect = "gnu",
    .tls = {.variant = Variant::kAboveTp, .gap = 8},
    .classify = classify_arm,
};

}  // namespace bobbin::arch
