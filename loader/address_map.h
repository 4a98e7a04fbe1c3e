// Which library holds an address?
//
// Every exception asks this for every frame, and so does every thread_local with a destructor, so
// the answer takes no lock and is safe in a signal handler. Changes need the loader's lock.
#pragma once

#include <cstddef>

#include "loader/library.h"

namespace bobbin::loader {

inline constexpr std::size_t kMaxLibraries = 8192;

void add_addresses(Library& library);
void remove_addresses(const Library& library);

// Null if none does.
Library* library_at(const void* address);

}  // namespace bobbin::loader
