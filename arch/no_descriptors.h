// For the ports whose ABI has no TLS descriptors. No relocation of theirs leads to these functions.
#pragma once

#include "arch/interface.h"

namespace bobbin::arch {

inline void write_descriptor(std::uintptr_t* /*slot*/, void (* /*resolver*/)(),
                             std::uintptr_t /*argument*/) {
  __builtin_trap();
}

inline std::uintptr_t descriptor_addend(const std::uintptr_t* /*slot*/, bool /*has_symbol*/) {
  __builtin_trap();
}

}  // namespace bobbin::arch
