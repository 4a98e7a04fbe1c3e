// Each thread's message for dlerror.
#pragma once

#include <cstddef>

namespace bobbin::loader {

// Gives `last_error`, if there is one, to the calling thread. Returns null, for the caller to
// return.
std::nullptr_t report_error();

// A call that succeeds takes back an unread message, as under glibc.
void clear_error();

}  // namespace bobbin::loader
