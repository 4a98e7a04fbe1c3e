// Resource limits, as the runtime reads them itself.
#pragma once

#include <sys/resource.h>

#include "rt/kernel/call.h"

namespace bobbin::posix {

inline rlim64_t current_limit(int resource) {
  rlimit64 limit{RLIM64_INFINITY, RLIM64_INFINITY};
  kernel::call(__NR_prlimit64, 0, resource, nullptr, &limit);
  return limit.rlim_cur;
}

}  // namespace bobbin::posix
