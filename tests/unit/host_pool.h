// On the host, the runtime's pool is the host's heap, so that sanitizers can watch it.
#pragma once

namespace bobbin::kernel {

inline bool pool_is_exhausted = false;

}  // namespace bobbin::kernel
