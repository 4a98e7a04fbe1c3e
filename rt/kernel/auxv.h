// The auxiliary vector: pairs of a type and a value that the kernel leaves on the first stack.
#pragma once

#include <cstdint>

#include "arch/arch.h"

namespace bobbin::kernel {

struct AuxEntry {
  std::uintptr_t type;
  std::uintptr_t value;
};

inline constinit AuxEntry* auxiliary_vector = nullptr;
inline constinit arch::Platform platform = {};
inline constinit const char* executed_file = "";  // AT_EXECFN, as the kernel gave it

inline AuxEntry* find_auxiliary(std::uintptr_t type) {
  for (AuxEntry* entry = auxiliary_vector; entry->type != AT_NULL; ++entry) {
    if (entry->type == type) return entry;
  }
  return nullptr;
}

// Zero if there is no such entry.
inline std::uintptr_t auxiliary(std::uintptr_t type) {
  const AuxEntry* entry = find_auxiliary(type);
  return entry ? entry->value : 0;
}

}  // namespace bobbin::kernel
