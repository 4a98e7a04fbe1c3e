// The facts of riscv64: its names, its TLS ABI and what its relocations mean.
#pragma once

#include "arch/target.h"

namespace bobbin::arch {

constexpr Relocation classify_riscv64(std::uint32_t type) {
  using enum Relocation;
  // clang-format off
  switch (type) {
    case R_RISCV_NONE:              return kNone;
    case R_RISCV_RELATIVE:          return kRelative;
    case R_RISCV_64:                return kAbsolute;
    case R_RISCV_JUMP_SLOT:         return kCall;
    case R_RISCV_COPY:              return kCopy;
    case R_RISCV_IRELATIVE:         return kIndirect;
    case R_RISCV_TLS_DTPMOD64:      return kTlsModule;
    case R_RISCV_TLS_DTPREL64:      return kTlsBlockOffset;
    case R_RISCV_TLS_TPREL64:       return kTpOffset;
    default:                        return kUnknown;
  }
  // clang-format on
}

inline constexpr Target kRiscv64 = {
    .name = "riscv64",
    .aliases = "riscv rv64",
    .triple = "riscv64-linux-gnu",
    .emulator = "qemu-riscv64",
    .machine = EM_RISCV,
    .bits = 64,
    .thread_pointer = "tp",
    .tls = {.variant = Variant::kAboveTp, .dtv_bias = 0x800},
    .classify = classify_riscv64,
};

}  // namespace bobbin::arch
