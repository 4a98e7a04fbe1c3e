#include "rt/kernel/errno.h"

#include "rt/base/export.h"

namespace bobbin::kernel {

constinit thread_local int error_number = 0;

// What the `errno` macro of <errno.h> calls.
BOBBIN_EXPORT int* __errno_location() noexcept { return &error_number; }

}  // namespace bobbin::kernel
