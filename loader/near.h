// Libraries near the program.
//
// The kernel puts a position-independent program and its interpreter some 40 TiB apart. An x86
// processor's quickest table of branch targets holds only their low bits, so each call across that
// gap costs more: three cycles on Zen 3, which is a third of a pthread_getspecific.
//
// So on such a target `bobbin cc` names a *stub* as the interpreter. The stub maps the runtime just
// below the program and jumps to it, and the runtime maps each library below the last. Any of them
// may land elsewhere, and is then only slower.
#pragma once

#include <string_view>

#include "rt/elf/image.h"

namespace bobbin::loader {

// How far below the program the runtime may be, at random, and how far below that a library.
inline constexpr elf::Word kNear = 1024 * kMiB;

// The stub's file is the runtime's with this before its name. Writes the runtime's path to `path`,
// which has room for as many letters as the stub's, and a null.
inline void name_the_runtime(std::string_view stub, char* path) {
  constexpr std::string_view kPrefix = "near-";
  std::size_t name = stub.size();
  while (name != 0 && stub[name - 1] != '/') --name;
  for (std::size_t i = 0; i < stub.size(); ++i) {
    if (i - name >= kPrefix.size()) *path++ = stub[i];
  }
  *path = '\0';
}

}  // namespace bobbin::loader
