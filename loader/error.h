// Why the loader's last operation failed. Guarded by the loader's lock.
#pragma once

#include "rt/base/text.h"

namespace bobbin::loader {

extern constinit Message last_error;

// Records the cause. Returns false, so that a step can end with `return fail(...)`.
template <class... Parts>
[[gnu::cold]] bool fail(const Parts&... parts) {
  last_error.clear();
  last_error.add(parts...);
  return false;
}

inline bool out_of_memory() { return fail("no memory for the loader's records"); }

}  // namespace bobbin::loader
