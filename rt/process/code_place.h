// What backtrace_symbols needs from whoever loads libraries: loader/, or rt/static.
#pragma once

#include <cstdint>

namespace bobbin::loader {

// The strings last as long as the library.
struct CodePlace {
  const char* file = nullptr;  // null if nothing is known
  const char* symbol = "";
  std::uintptr_t offset = 0;  // from the symbol; without one, the address in the file
};

CodePlace place_of(const void* code);

}  // namespace bobbin::loader
