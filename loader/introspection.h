// Questions about what is loaded. All of these need the loader's lock.
#pragma once

#include "loader/library.h"

namespace bobbin::loader {

// The library that a handle stands for. Fails for a handle that is stale or was never one.
Library* library_of(void* handle);

// In the child of a fork: a dl_iterate_phdr of another thread will never end.
void forget_other_walks();

}  // namespace bobbin::loader
