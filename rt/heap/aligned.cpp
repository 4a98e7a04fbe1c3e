// The forms of malloc that take an alignment.
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

#include <bit>
#include <cstdint>

#include "rt/base/export.h"
#include "rt/heap/heap.h"
#include "rt/kernel/errno.h"
#include "rt/kernel/memory.h"

namespace bobbin::heap {

// Like glibc 2.36, this rounds an alignment up to a power of two.
BOBBIN_EXPORT void* memalign(size_t alignment, size_t size) noexcept {
  if (alignment <= SIZE_MAX / 2 + 1) return allocate_aligned(std::bit_ceil(alignment), size);
  kernel::fail(EINVAL);
  return nullptr;
}

BOBBIN_EXPORT int posix_memalign(void** result, size_t alignment, size_t size) noexcept {
  if (alignment < sizeof(void*) || !std::has_single_bit(alignment)) return EINVAL;
  void* block = allocate_aligned(alignment, size);
  if (!block) return ENOMEM;
  *result = block;
  return 0;
}

BOBBIN_EXPORT void* valloc(size_t size) noexcept {
  return allocate_aligned(kernel::page_size, size);
}

BOBBIN_EXPORT void* pvalloc(size_t size) noexcept {
  const size_t rounded = align_up(size, kernel::page_size);
  return allocate_aligned(kernel::page_size, rounded < size ? SIZE_MAX : rounded);
}

BOBBIN_ALIAS(aligned_alloc, memalign);
BOBBIN_ALIAS(__libc_memalign, memalign);
BOBBIN_ALIAS(__libc_valloc, valloc);
BOBBIN_ALIAS(__libc_pvalloc, pvalloc);

}  // namespace bobbin::heap
