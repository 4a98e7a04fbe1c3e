// The rest of <malloc.h>: questions about the heap, and requests to it.
#include <malloc.h>

#include <cstdint>

#include "rt/base/export.h"
#include "rt/heap/arena.h"
#include "rt/heap/heap.h"
#include "rt/heap/mapped.h"
#include "rt/kernel/errno.h"

namespace bobbin::heap {
namespace {

// Blocks in other threads' caches count as in use, as they do in glibc. The fields left at zero
// describe structures that this heap does not have.
struct mallinfo2 measure() {
  thread_cache.flush();
  struct mallinfo2 info = {};
  for (Arena& arena : Arena::all()) {
    const kernel::Locked locked(arena);
    info.arena += arena.chunks.mapped_bytes();
    info.uordblks += arena.chunks.used_bytes() - arena.slabs.free_bytes();
  }
  info.fordblks = info.arena - info.uordblks;
  info.hblks = mapped::total_blocks.load(std::memory_order_relaxed);
  info.hblkhd = mapped::total_bytes.load(std::memory_order_relaxed);
  return info;
}

}  // namespace

// Goes through the public name, since a replacement of malloc need not define this one.
BOBBIN_EXPORT void* reallocarray(void* block, size_t count, size_t size) noexcept {
  size_t total = 0;
  if (!__builtin_mul_overflow(count, size, &total)) return ::realloc(block, total);
  kernel::fail(ENOMEM);
  return nullptr;
}

BOBBIN_EXPORT size_t malloc_usable_size(void* block) noexcept {
  return block ? usable_size(block) : 0;
}

// There is no single top of the heap at which to leave a pad.
BOBBIN_EXPORT int malloc_trim(size_t /*pad*/) noexcept { return trim() ? 1 : 0; }

// Returns 0, for failure, when asked to tune a mechanism that only glibc has.
BOBBIN_EXPORT int mallopt(int parameter, int value) noexcept {
  const auto size = static_cast<size_t>(value);
  if (parameter != M_MMAP_THRESHOLD || size > kLargestChunk) return 0;
  mapped::threshold_fixed.store(true, std::memory_order_relaxed);
  mapped::threshold.store(size, std::memory_order_relaxed);
  return 1;
}

BOBBIN_EXPORT struct mallinfo2 mallinfo2() noexcept { return measure(); }

BOBBIN_EXPORT struct mallinfo mallinfo() noexcept {
  const struct mallinfo2 wide = measure();
  struct mallinfo info = {};
  info.arena = static_cast<int>(wide.arena);
  info.uordblks = static_cast<int>(wide.uordblks);
  info.fordblks = static_cast<int>(wide.fordblks);
  info.hblks = static_cast<int>(wide.hblks);
  info.hblkhd = static_cast<int>(wide.hblkhd);
  return info;
}

BOBBIN_ALIAS(__libc_reallocarray, reallocarray);
BOBBIN_ALIAS(__libc_mallopt, mallopt);

}  // namespace bobbin::heap
