// What a symbol table gives away about thread-local variables.
//
// The C++ ABI names a variable's helpers after it. For `_Z1x`:
//
//   _ZTW1x  the wrapper, which other code calls to get the address
//   _ZTH1x  the initialiser that the wrapper calls; it exists only if there is code to run
//   _ZGV1x  its own guard: for a variable that is inline, of a template or within a function
//
// Other variables of one source file share a guard named __tls_guard.
#pragma once

#include <vector>

#include "toolchain/inspect/module.h"
#include "toolchain/symbols/symbol_table.h"

namespace bobbin::toolchain::inspect {

// In the order of their addresses. The module's block and accesses must have been read.
std::vector<Variable> read_variables(Elf* elf, const SymbolTable& symbols, const Module& module);

}  // namespace bobbin::toolchain::inspect
