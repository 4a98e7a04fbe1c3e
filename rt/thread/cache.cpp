#include "rt/thread/cache.h"

#include <utility>

#include "rt/base/watcher.h"
#include "rt/kernel/locks.h"
#include "rt/kernel/memory.h"
#include "rt/tls/mapping.h"
#include "rt/tls/registry.h"

namespace bobbin::thread {
namespace {

using kernel::Locked;
using kernel::locks;

// A cached thread keeps the top of its stack, its TLS, and small tables of keys and destructors.
constexpr std::size_t kKeptStack = 64 * kKiB;
constexpr std::size_t kKeptTable = 16 * kKiB;
constexpr std::size_t kMaxMemory = 16 * kMiB;
constexpr std::size_t kMaxStackAddresses = kWideAddresses ? 2048 * kMiB : 64 * kMiB;

constinit List<Thread, &Thread::cached> cache;  // the newest first
constinit std::size_t count = 0;
constinit std::size_t stack_addresses = 0;

bool has_left(const Thread& thread) { return thread.id.load(std::memory_order_acquire) == 0; }

void remove(Thread& thread) {
  cache.remove(thread);
  --count;
  stack_addresses -= thread.stack.size;
}

bool over_budget() {
  const std::size_t tls = __atomic_load_n(&tls::registry.published_bytes, __ATOMIC_RELAXED);
  return stack_addresses > kMaxStackAddresses || count > 1 + kMaxMemory / (kKeptStack + tls);
}

// Unmaps the oldest threads while `wanted()` holds. Returns whether there were any.
bool evict_while(bool (*wanted)()) {
  bool any = false;
  for (Thread* thread = cache.last(); thread && wanted();) {
    Thread* newer = thread->cached.previous;
    if (has_left(*thread)) {
      remove(*thread);
      thread->keys.release();
      thread->destructors.release();
      tls::unmap_area(*thread);
      any = true;
    }
    thread = newer;
  }
  return any;
}

Thread* take_cached(std::size_t stack_size, std::size_t guard_size) {
  const Locked locked(locks.thread_cache);
  for (Thread& thread : cache) {
    if (thread.stack.size == stack_size && thread.stack.guard == guard_size && has_left(thread)) {
      remove(thread);
      return &thread;
    }
  }
  return nullptr;
}

}  // namespace

Thread* acquire(std::size_t stack_size, std::size_t guard_size) {
  Thread* thread = take_cached(stack_size, guard_size);
  if (!thread) thread = static_cast<Thread*>(tls::map_area(stack_size, guard_size));
  if (!thread) return nullptr;
  new (&thread->life) Life;
  if (tls::prepare(*thread)) return thread;
  recycle(*thread);
  return nullptr;
}

void recycle(Thread& thread) {
  discard_stale_stack(thread);
  thread.life.state.store(State::kRecycled, std::memory_order_relaxed);
  thread.in_use.store(0, std::memory_order_relaxed);
  Thread* reusable = watcher::delay_reuse ? watcher::delay_reuse(thread) : &thread;
  if (!reusable) return;
  const Locked locked(locks.thread_cache);
  cache.push_front(*reusable);
  ++count;
  stack_addresses += reusable->stack.size;
  evict_while(over_budget);
}

void shed_memory(Thread& self) {
  self.keys.clear();
  if (self.keys.bytes_held() > kKeptTable) self.keys.release();
  if (self.destructors.bytes_held() > kKeptTable) self.destructors.release();

  if (self.stack.size <= kKeptStack) return;
  std::byte* end = self.stack.end() - kKeptStack;
  // pthread_exit ends a thread wherever it is, which may be deep in its stack.
  auto* frame = static_cast<std::byte*>(__builtin_frame_address(0));
  std::byte* in_use = align_down(frame, kernel::page_size) - kernel::page_size;
  if (frame >= self.stack.low && in_use < end) end = in_use;
  if (end > self.stack.low) self.life.stale_stack = static_cast<std::size_t>(end - self.stack.low);
  // A joiner that is waiting can do this while we leave, and so waits less.
  if (self.life.state.load(std::memory_order_relaxed) != State::kJoining) discard_stale_stack(self);
}

void discard_stale_stack(Thread& thread) {
  const std::size_t size = std::exchange(thread.life.stale_stack, 0);
  if (size != 0) kernel::discard(thread.stack.low, size);
}

bool reclaim_address_space(std::size_t wanted) {
  const Locked locked(locks.thread_cache);
  return evict_while([] { return true; }) || tls::shrink_areas(wanted);
}

}  // namespace bobbin::thread
