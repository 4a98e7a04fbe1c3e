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

// From the stack pointer up: argc, the arguments, null, the environment, null, the vector.
inline AuxEntry* auxiliary_vector_of(std::uintptr_t* stack) {
  std::uintptr_t* end = stack + 1 + stack[0] + 1;
  while (*end != 0) ++end;
  return reinterpret_cast<AuxEntry*>(end + 1);
}

inline AuxEntry* find_auxiliary(std::uintptr_t type, AuxEntry* vector = auxiliary_vector) {
  for (AuxEntry* entry = vector; entry->type != AT_NULL; ++entry) {
    if (entry->type == type) return entry;
  }
  return nullptr;
}

// Zero if there is no such entry.
inline std::uintptr_t auxiliary(std::uintptr_t type, AuxEntry* vector = auxiliary_vector) {
  const AuxEntry* entry = find_auxiliary(type, vector);
  return entry ? entry->value : 0;
}

}  // namespace bobbin::kernel
