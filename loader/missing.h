// Calls to functions that nobody defines.
//
// Bobbin binds every symbol at load time, and is not a whole C library. But a program often imports
// functions that it never calls. Such an import is bound to a *trap*, which names it and stops.
#pragma once

#include "loader/library.h"

namespace bobbin::loader {

// The address of a trap for a symbol of `library`.
Word trap_for(const Library& library, const char* name, bool from_glibc);

void release_traps(const Library& library);

}  // namespace bobbin::loader
