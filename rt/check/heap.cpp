#include "rt/check/heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "rt/base/export.h"
#include "rt/check/block.h"
#include "rt/check/export.h"
#include "rt/heap/heap.h"
#include "rt/kernel/errno.h"
#include "rt/kernel/locks.h"
#include "rt/kernel/memory.h"

namespace bobbin::check {
namespace {

constexpr std::size_t kQuarantineBytes = 16 * kMiB;
// Filling more would commit memory that the program may never mean to touch.
constexpr std::size_t kMaxFill = 16 * kMiB;

// A queue, guarded by `locks.checks`.
constinit Block* oldest = nullptr;
constinit Block* newest = nullptr;
constinit std::size_t quarantined = 0;

void fill(Word start, std::size_t size, unsigned char byte) {
  __builtin_memset(reinterpret_cast<void*>(start), byte, std::min(size, kMaxFill));
}

// Each byte equals the next, so all equal the first.
bool is_fence(Word start, Word end) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(start);
  return *bytes == kFenceByte && __builtin_memcmp(bytes, bytes + 1, end - start - 1) == 0;
}

std::size_t cost(const Block& block) { return block.end() - address(&block); }

// The newest block always stays, however large.
void quarantine(Block& block) {
  Block* released = nullptr;
  Block* kept = nullptr;
  {
    const kernel::Locked locked(kernel::locks.checks);
    (newest ? newest->next : oldest) = &block;
    newest = &block;
    quarantined += cost(block);
    released = oldest;
    for (; quarantined > kQuarantineBytes && oldest != newest; oldest = oldest->next) {
      quarantined -= cost(*oldest);
    }
    kept = oldest;
    // By now these have left the cache. Fetch them for the next call.
    __builtin_prefetch(kept->next);
    __builtin_prefetch(shadow_of(address(kept)));
  }
  while (released != kept) {
    const Block& leaving = *std::exchange(released, released->next);
    unmark(address(&leaving), cost(leaving));
    heap::release(leaving.memory);
  }
}

bool matches(const Form& made, const Form& freed) {
  if (made.family != freed.family) return false;
  return made.family == Family::kMalloc || (made.alignment == freed.alignment &&
                                            (freed.size == kUnstated || freed.size == made.size));
}

void* allocate_aligned(std::size_t alignment, std::size_t size, const void* caller) {
  if (alignment <= SIZE_MAX / 4) {
    return allocate({Family::kMalloc, size, std::bit_ceil(alignment)}, caller);
  }
  kernel::fail(EINVAL);
  return nullptr;
}

}  // namespace

void* allocate(Form form, const void* caller) {
  report_suspected_read();
  const std::size_t alignment = std::max(form.alignment, alignof(Block));
  const std::size_t front = align_up(sizeof(Block), alignment);
  const std::size_t total = form.size < PTRDIFF_MAX ? front + Block::extent(form.size) : SIZE_MAX;
  auto* memory = static_cast<std::byte*>(heap::allocate_aligned(alignment, total));
  if (!memory) return nullptr;

  auto& block = *new (memory + front - sizeof(Block))
                    Block{form, memory, nullptr, happening(caller), {}, {}, {}};
  const Word end = block.bytes() + form.size;
  fill(address(block.fence), sizeof block.fence, kFenceByte);
  fill(block.bytes(), form.size, kFreshByte);
  fill(end, block.end() - end, kFenceByte);
  cover(block.bytes(), form.size);  // the program may run a signal handler or a thread on it
  mark(address(&block), sizeof block, State::kFence);
  mark(end, block.end() - end, State::kFence);
  *shadow_of(address(&block)) = State::kBlockHeader;
  if (end % kGranule != 0) *shadow_of(end) = static_cast<State>(end % kGranule);
  return reinterpret_cast<void*>(block.bytes());
}

void release(void* pointer, Form form, const void* caller) {
  if (!pointer) return;
  const Event event = happening(caller);
  Block* block = Block::starting_at(address(pointer));
  if (!block || !matches(block->form, form) || block->is_freed.exchange(1)) {
    return report_bad_release(address(pointer), form, event);
  }
  report_suspected_read();
  // Code without hooks, such as the kernel's or a system library's, may have written there.
  if (!is_fence(address(block->fence), block->bytes()) ||
      !is_fence(block->bytes() + block->form.size, block->end())) {
    report_damaged_fence(*block, event);
  }
  block->freed = event;
  fill(block->bytes(), block->form.size, kFreedByte);
  mark(block->bytes(), block->form.size, State::kFreed);
  quarantine(*block);
}

void relabel(void* pointer, Form form) {
  if (Block* block = Block::starting_at(address(pointer))) {
    block->form = {form.family, std::min(form.size, block->form.size), form.alignment};
    fill(block->bytes() + block->form.size, block->end() - block->bytes() - block->form.size,
         kFenceByte);
  }
}

#define CALLER __builtin_return_address(0)

CHECK_EXPORT void* malloc(size_t size) noexcept {
  return allocate({Family::kMalloc, size}, CALLER);
}

CHECK_EXPORT void free(void* pointer) noexcept { release(pointer, {}, CALLER); }

CHECK_EXPORT void* calloc(size_t count, size_t size) noexcept {
  size_t total = 0;
  if (__builtin_mul_overflow(count, size, &total)) total = SIZE_MAX;
  void* pointer = allocate({Family::kMalloc, total}, CALLER);
  if (pointer) kernel::wipe(static_cast<std::byte*>(pointer), total);
  return pointer;
}

// Always moves the block, so that a pointer to the old one is always caught.
CHECK_EXPORT void* realloc(void* old, size_t size) noexcept {
  const Block* block = Block::starting_at(address(old));
  if (old && (size == 0 || !block || block->is_freed.load())) {
    release(old, {}, CALLER);
    return nullptr;
  }
  void* fresh = allocate({Family::kMalloc, size}, CALLER);
  if (!fresh || !old) return fresh;
  __builtin_memcpy(fresh, old, std::min(size, block->form.size));
  release(old, {}, CALLER);
  return fresh;
}

CHECK_EXPORT void* memalign(size_t alignment, size_t size) noexcept {
  return allocate_aligned(alignment, size, CALLER);
}

CHECK_EXPORT void* aligned_alloc(size_t alignment, size_t size) noexcept {
  return allocate_aligned(alignment, size, CALLER);
}

CHECK_EXPORT int posix_memalign(void** result, size_t alignment, size_t size) noexcept {
  if (alignment < sizeof(void*) || !std::has_single_bit(alignment)) return EINVAL;
  void* pointer = allocate_aligned(alignment, size, CALLER);
  if (pointer) *result = pointer;
  return pointer ? 0 : ENOMEM;
}

CHECK_EXPORT void* valloc(size_t size) noexcept {
  return allocate_aligned(kernel::page_size, size, CALLER);
}

CHECK_EXPORT void* pvalloc(size_t size) noexcept {
  return allocate_aligned(kernel::page_size, std::max(size, align_up(size, kernel::page_size)),
                          CALLER);
}

CHECK_EXPORT size_t malloc_usable_size(void* pointer) noexcept {
  const Block* block = Block::starting_at(address(pointer));
  return block ? block->form.size : 0;
}

// For programs that wrap the allocator.
BOBBIN_ALIAS(__libc_malloc, malloc);
BOBBIN_ALIAS(__libc_free, free);
BOBBIN_ALIAS(__libc_calloc, calloc);
BOBBIN_ALIAS(__libc_realloc, realloc);
BOBBIN_ALIAS(__libc_memalign, memalign);

}  // namespace bobbin::check
