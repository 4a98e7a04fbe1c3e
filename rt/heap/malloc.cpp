// The four functions that every replacement of malloc defines. Ours never call each other by these
// names, so a replacement may reach them as __libc_malloc and so on without being called back.
#include <malloc.h>

#include <cstdint>

#include "rt/base/export.h"
#include "rt/heap/heap.h"

namespace bobbin::heap {

// Each of these two is short enough to lie within a line or two of the instruction cache.
BOBBIN_EXPORT [[gnu::aligned(64)]] void* malloc(size_t size) noexcept { return allocate(size); }
BOBBIN_EXPORT [[gnu::aligned(64)]] void free(void* block) noexcept { release(block); }

BOBBIN_EXPORT void* calloc(size_t count, size_t size) noexcept {
  size_t total = 0;
  return allocate_zeroed(__builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total);
}

BOBBIN_EXPORT void* realloc(void* block, size_t size) noexcept {
  if (!block) return allocate(size);
  if (size != 0) return reallocate(block, size);
  release(block);
  return nullptr;
}

BOBBIN_ALIAS(__libc_malloc, malloc);
BOBBIN_ALIAS(__libc_free, free);
BOBBIN_ALIAS(__libc_calloc, calloc);
BOBBIN_ALIAS(__libc_realloc, realloc);
BOBBIN_ALIAS(cfree, free);

}  // namespace bobbin::heap
