// The relocations by which code finds a TLS variable. Each access model asks its own question:
//
//   local-exec       none: the static linker knew the executable's offset from TP
//   initial-exec     "what is the offset from TP?", which only a block at a fixed offset can answer
//   general-dynamic  "which module, and where in its block?", to pass to __tls_get_addr
//   local-dynamic    "which module am I?", to call that once for all of its variables
//   descriptor       "give me a function that returns the offset", so the loader picks the cheapest
#pragma once

#include "loader/lookup.h"

namespace bobbin::loader {

constexpr bool is_initial_exec(arch::Relocation kind) {
  return kind == arch::Relocation::kTpOffset || kind == arch::Relocation::kNegatedTpOffset;
}

constexpr bool is_tls(arch::Relocation kind) {
  using enum arch::Relocation;
  return is_initial_exec(kind) || kind == kTlsModule || kind == kTlsBlockOffset ||
         kind == kTlsDescriptor;
}

// Gives an id and a place to the TLS of each library that dlopen has just mapped.
bool place_tls(std::span<Library* const> batch);

// `definition` is empty for an undefined weak symbol.
bool relocate_tls(Library& library, const elf::Relocation& relocation, Definition definition);

}  // namespace bobbin::loader
