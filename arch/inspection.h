// Facts that `bobbin inspect` needs about each target, and the runtime does not: what the
// relocations of an object file say about access models, and where glibc differs by target.
#pragma once

#include <elf.h>

#include <cstdint>
#include <optional>

#include "arch/target.h"

namespace bobbin::arch {

enum class AccessModel { kLocalExec, kInitialExec, kLocalDynamic, kGeneralDynamic, kDescriptor };

// The model of the code that the compiler marked with this relocation, if it is a TLS access.
constexpr std::optional<AccessModel> model_of_code(const Target& target, std::uint32_t type) {
  using enum AccessModel;
  struct Range {
    std::uint16_t machine;
    AccessModel model;
    std::uint32_t first;
    std::uint32_t last = first;
  };
  constexpr Range kRanges[] = {
      {EM_X86_64, kLocalExec, R_X86_64_TPOFF32},
      {EM_X86_64, kLocalExec, R_X86_64_TPOFF64},
      {EM_X86_64, kInitialExec, R_X86_64_GOTTPOFF},
      {EM_X86_64, kLocalDynamic, R_X86_64_TLSLD, R_X86_64_DTPOFF32},
      {EM_X86_64, kGeneralDynamic, R_X86_64_TLSGD},
      {EM_X86_64, kDescriptor, R_X86_64_GOTPC32_TLSDESC},

      {EM_386, kLocalExec, R_386_TLS_LE},
      {EM_386, kLocalExec, R_386_TLS_LE_32},
      {EM_386, kInitialExec, R_386_TLS_IE, R_386_TLS_GOTIE},
      {EM_386, kInitialExec, R_386_TLS_IE_32},
      {EM_386, kLocalDynamic, R_386_TLS_LDM},
      {EM_386, kLocalDynamic, R_386_TLS_LDO_32},
      {EM_386, kGeneralDynamic, R_386_TLS_GD},
      {EM_386, kDescriptor, R_386_TLS_GOTDESC},

      {EM_AARCH64, kLocalExec, R_AARCH64_TLSLE_MOVW_TPREL_G2, R_AARCH64_TLSLE_LDST64_TPREL_LO12_NC},
      {EM_AARCH64, kInitialExec, R_AARCH64_TLSIE_MOVW_GOTTPREL_G1,
       R_AARCH64_TLSIE_LD_GOTTPREL_PREL19},
      {EM_AARCH64, kLocalDynamic, R_AARCH64_TLSLD_ADR_PREL21,
       R_AARCH64_TLSLD_LDST64_DTPREL_LO12_NC},
      {EM_AARCH64, kGeneralDynamic, R_AARCH64_TLSGD_ADR_PREL21, R_AARCH64_TLSGD_MOVW_G0_NC},
      {EM_AARCH64, kDescriptor, R_AARCH64_TLSDESC_LD_PREL19, R_AARCH64_TLSDESC_CALL},

      {EM_ARM, kLocalExec, R_ARM_TLS_LE32},
      {EM_ARM, kInitialExec, R_ARM_TLS_IE32},
      {EM_ARM, kLocalDynamic, R_ARM_TLS_LDM32, R_ARM_TLS_LDO32},
      {EM_ARM, kGeneralDynamic, R_ARM_TLS_GD32},
      {EM_ARM, kDescriptor, R_ARM_TLS_GOTDESC},

      {EM_RISCV, kLocalExec, R_RISCV_TPREL_HI20},
      {EM_RISCV, kInitialExec, R_RISCV_TLS_GOT_HI20},
      {EM_RISCV, kGeneralDynamic, R_RISCV_TLS_GD_HI20},

      {EM_PPC64, kLocalExec, R_PPC64_TPREL16, R_PPC64_TPREL16_HA},
      {EM_PPC64, kInitialExec, R_PPC64_GOT_TPREL16_DS, R_PPC64_GOT_TPREL16_HA},
      {EM_PPC64, kLocalDynamic, R_PPC64_GOT_TLSLD16, R_PPC64_GOT_TLSLD16_HA},
      {EM_PPC64, kLocalDynamic, R_PPC64_DTPREL16, R_PPC64_DTPREL16_HA},
      {EM_PPC64, kGeneralDynamic, R_PPC64_GOT_TLSGD16, R_PPC64_GOT_TLSGD16_HA},

      {EM_S390, kLocalExec, R_390_TLS_LE32, R_390_TLS_LE64},
      {EM_S390, kInitialExec, R_390_TLS_GOTIE12, R_390_TLS_GOTIE64},
      {EM_S390, kInitialExec, R_390_TLS_IE32, R_390_TLS_IEENT},
      {EM_S390, kInitialExec, R_390_TLS_GOTIE20},
      {EM_S390, kLocalDynamic, R_390_TLS_LDM32, R_390_TLS_LDM64},
      {EM_S390, kLocalDynamic, R_390_TLS_LDO32, R_390_TLS_LDO64},
      {EM_S390, kGeneralDynamic, R_390_TLS_GD32, R_390_TLS_GD64},
  };
  for (const Range& range : kRanges) {
    if (range.machine == target.machine && type >= range.first && type <= range.last) {
      return range.model;
    }
  }
  return std::nullopt;
}

// The least alignment of glibc's static TLS area, which is that of its control block.
constexpr std::uint64_t glibc_tcb_alignment(const Target& target) {
  return target.machine == EM_X86_64 || target.machine == EM_386 ? 64 : 32;
}

// Whether this dynamic entry says that the linker put a shortcut for static TLS in front of
// __tls_get_addr. glibc then treats the library's general-dynamic accesses like descriptors.
constexpr bool announces_tls_shortcut(const Target& target, std::int64_t tag, std::uint64_t value) {
  return target.machine == EM_PPC64 && tag == DT_PPC64_OPT && (value & PPC64_OPT_TLS) != 0;
}

// Debian's name for the folder of the target's libraries under /lib and /usr/lib.
constexpr std::string_view multiarch_name(const Target& target) {
  return target.machine == EM_386 ? "i386-linux-gnu" : target.triple;
}

}  // namespace bobbin::arch
