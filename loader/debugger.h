// The chain of link_maps, through which debuggers and dl_iterate_phdr see the libraries.
//
// A debugger finds `_r_debug` through the program's DT_DEBUG entry, and keeps a breakpoint in
// `_dl_debug_state`, which we call before and after each change of the chain. It looks for that
// function in the interpreter, which may be the stub of near.h.
#pragma once

#include <span>

#include "loader/library.h"

namespace bobbin::loader {

// Before the program's dynamic section becomes read-only.
void introduce_to_debugger();

// These also keep the address map.
void add_to_chain(std::span<Library* const> added);
void remove_from_chain(Library& library);

}  // namespace bobbin::loader
