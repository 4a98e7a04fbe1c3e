// Threads keep address space for later use. The program's own mappings come first.
#pragma once

#include "rt/kernel/errno.h"
#include "rt/kernel/memory.h"

namespace bobbin::posix {

// Returns the address that `map` gives, or MAP_FAILED with errno set.
void* map_or_reclaim(std::size_t size, auto map) {
  for (;;) {
    const kernel::Result result = map();
    if (result.error() != ENOMEM || !kernel::reclaim_address_space(size)) {
      return reinterpret_cast<void*>(kernel::report<long>(result));
    }
  }
}

}  // namespace bobbin::posix
