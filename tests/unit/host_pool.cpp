#include "tests/unit/host_pool.h"

#include <cstdlib>

#include "rt/kernel/pool.h"

namespace bobbin::kernel {

void* allocate(std::size_t size) { return pool_is_exhausted ? nullptr : std::calloc(1, size); }
void deallocate(void* block, std::size_t /*size*/) { std::free(block); }

}  // namespace bobbin::kernel
