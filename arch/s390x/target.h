// The facts of s390x: its names, its TLS ABI and what its relocations mean.
#pragma once

#include "arch/target.h"

namespace bobbin::arch {

constexpr Relocation classify_s390x(std::uint32_t type) {
  using enum Relocation;
  // clang-format off
  switch (type) {
    case R_390_NONE:                return kNone;
    case R_390_RELATIVE:            return kRelative;
    case R_390_64:                  return kAbsolute;
    case R_390_GLOB_DAT:            return kGotSlot;
    case R_390_JMP_SLOT:            return kCall;
    case R_390_COPY:                return kCopy;
    case R_390_IRELATIVE:           return kIndirect;
    case R_390_TLS_DTPMOD:          return kTlsModule;
    case R_390_TLS_DTPOFF:          return kTlsBlockOffset;
    case R_390_TLS_TPOFF:           return kTpOffset;
    default:                        return kUnknown;
  }
  // clang-format on
}

inline constexpr Target kS390x = {
    .name = "s390x",
    .aliases = "s390 systemz",
    .triple = "s390x-linux-gnu",
    .emulator = "qemu-s390x",
    .machine = EM_S390,
    .bits = 64,
    .big_endian = true,
    .wide_sysv_hash = true,
    .thread_pointer = "%a0:%a1",
    .tls = {.variant = Variant::kBelowTp},
    .classify = classify_s390x,
};

}  // namespace bobbin::arch
