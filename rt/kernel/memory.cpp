#include "rt/kernel/memory.h"

#include <linux/mman.h>

#include "rt/base/align.h"

namespace bobbin::kernel {
namespace {

// Below this, writing zeros is cheaper than a system call and the page faults that follow it.
constexpr std::size_t kLargeRange = 32 * kKiB;

// Linux replaces discarded pages by zeros, but refuses for locked memory, and QEMU may report
// success and do nothing. A mark in the first page shows what happened.
bool discard_to_zero(std::byte* start, std::size_t size) {
  volatile std::byte& mark = *start;
  mark = std::byte{1};
  return call(__NR_madvise, start, size, MADV_DONTNEED).ok() && mark == std::byte{0};
}

}  // namespace

std::byte* map(std::size_t size) {
  const Result result = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS);
  return result.ok() ? reinterpret_cast<std::byte*>(result.value()) : nullptr;
}

void discard(void* start, std::size_t size) { call(__NR_madvise, start, size, MADV_DONTNEED); }

void wipe(std::byte* start, std::size_t size) {
  // The mark costs page faults, so it is used only until discarding has been seen to work.
  static constinit bool discard_works = false;
  std::byte* first = align_up(start, page_size);
  std::byte* last = align_down(start + size, page_size);
  if (size >= kLargeRange && first < last) {
    const auto whole = static_cast<std::size_t>(last - first);
    const bool zeroed = __atomic_load_n(&discard_works, __ATOMIC_RELAXED)
                            ? call(__NR_madvise, first, whole, MADV_DONTNEED).ok()
                            : discard_to_zero(first, whole);
    if (zeroed) {
      __atomic_store_n(&discard_works, true, __ATOMIC_RELAXED);
      __builtin_memset(last, 0, static_cast<std::size_t>(start + size - last));
      size = static_cast<std::size_t>(first - start);
    }
  }
  __builtin_memset(start, 0, size);
}

}  // namespace bobbin::kernel
