// dlopen, without its C interface.
#pragma once

#include "loader/library.h"

namespace bobbin::loader {

// Loads and constructs a library and all that it needs, and counts it as open. Called with the lock
// held, which it lets go while constructors run. Null with `last_error` empty means that
// RTLD_NOLOAD found nothing.
Library* open(const char* name, int flags, Library& requester);

}  // namespace bobbin::loader
