// Starting a thread.
//
// The creator does all that can fail: it finds a mapping and fills in the TLS. `clone` then starts
// the thread with its thread pointer already set, so even a signal that arrives before its first
// instruction finds everything in place.
#include <linux/sched.h>

#include "rt/base/watcher.h"
#include "rt/kernel/memory.h"
#include "rt/thread/cache.h"
#include "rt/thread/lifecycle.h"

// libstdc++ reads this to skip atomic instructions.
extern "C" {
[[gnu::visibility("default")]] extern char __libc_single_threaded;
}

namespace bobbin::thread {
namespace {

constexpr long kCloneFlags =
    CLONE_VM | CLONE_FS | CLONE_FILES | CLONE_SIGHAND | CLONE_THREAD | CLONE_SYSVSEM |
    CLONE_SETTLS |         // start with the given thread pointer
    CLONE_PARENT_SETTID |  // write the id before either thread goes on
    CLONE_CHILD_CLEARTID;  // clear it, and wake its waiters, when the thread has ended

enum Gate : std::uint32_t { kClosed, kOpen, kRefused };

int run(void* /*unused*/) {
  Life& life = Thread::current().life;
  if (life.returns_int) {
    const auto start = reinterpret_cast<int (*)(void*)>(reinterpret_cast<void*>(life.start));
    life.result = reinterpret_cast<void*>(static_cast<long>(start(life.argument)));
  } else {
    life.result = life.start(life.argument);
  }
  finish();
}

int run_after_gate(void* unused) {
  Life& life = Thread::current().life;
  while (life.gate.load(std::memory_order_acquire) == kClosed) {
    kernel::futex_wait(&life.gate, kClosed);
  }
  if (life.gate.load(std::memory_order_relaxed) == kRefused) return 0;
  kernel::change_mask(kernel::MaskChange::kSet, &life.initial_mask);
  kernel::change_mask(kernel::MaskChange::kUnblock, &kernel::kReservedSignals);
  return run(unused);
}

// Returns the new thread's id.
kernel::Result clone(Thread& thread, int (*entry)(void*)) {
  return kernel::Result(arch::bobbin_clone(entry, align_down(thread.life.stack.top(), 16),
                                           kCloneFlags, nullptr, &thread.id, thread.tp(),
                                           &thread.id));
}

int clone_error(kernel::Result result) {
  return result.error() == ENOMEM ? EAGAIN : result.error();
}

// Some attributes can be applied only to a thread that exists, and may be refused. Until then the
// thread runs none of the program's code, signal handlers included.
int clone_with_gate(Thread& thread, const Attributes& attributes) {
  const kernel::SignalsBlocked blocked;
  thread.life.initial_mask = attributes.own_mask ? attributes.mask : blocked.old_mask();
  const kernel::Result cloned = clone(thread, run_after_gate);
  if (!cloned.ok()) return clone_error(cloned);

  int error = 0;
  if (attributes.processors) {
    error = kernel::call(__NR_sched_setaffinity, cloned.value(), attributes.processors_size,
                         attributes.processors)
                .error();
  }
  if (attributes.own_scheduling && !error) {
    const int priority = attributes.priority;
    error =
        kernel::call(__NR_sched_setscheduler, cloned.value(), attributes.policy, &priority).error();
  }
  thread.life.gate.store(error ? kRefused : kOpen, std::memory_order_release);
  kernel::futex_wake(&thread.life.gate, 1);
  return error;
}

void prepare_for_threads() {
  kernel::has_threads = true;
  kernel::address_space_reclaimer = reclaim_address_space;
  __libc_single_threaded = 0;
  // Threads inherit their mask, and so did the process, perhaps with our signals in it.
  kernel::change_mask(kernel::MaskChange::kUnblock, &kernel::kReservedSignals);
}

}  // namespace

int create(unsigned long& handle, const Attributes& attributes, Task task) {
  const std::size_t size =
      attributes.stack_size ? attributes.stack_size : default_attributes().stack_size;
  if (size > __PTRDIFF_MAX__ || attributes.guard_size > __PTRDIFF_MAX__) return EINVAL;
  if (!kernel::has_threads) prepare_for_threads();

  const bool own_stack = attributes.stack_top == nullptr;
  const std::size_t stack_size = own_stack ? align_up(size, kernel::page_size) : 0;
  const std::size_t guard_size = own_stack ? align_up(attributes.guard_size, kernel::page_size) : 0;
  Thread* thread = acquire(stack_size, guard_size);
  while (!thread && reclaim_address_space(stack_size + guard_size)) {
    thread = acquire(stack_size, guard_size);
  }
  if (!thread) return EAGAIN;

  Life& life = thread->life;
  life.start = task.start;
  life.argument = task.argument;
  life.returns_int = task.returns_int;
  life.stack = own_stack ? thread->stack : tls::Stack{attributes.stack_top - size, size};
  if (attributes.detached) life.state.store(State::kDetached, std::memory_order_relaxed);
  if (watcher::thread_begins) watcher::thread_begins(*thread);
  handle = thread->handle();

  // Once a detached thread runs it may end at any moment, so `thread` is ours only after an error.
  living.fetch_add(1, std::memory_order_relaxed);
  const bool gated = attributes.processors || attributes.own_scheduling || attributes.own_mask;
  const int error = gated ? clone_with_gate(*thread, attributes) : clone_error(clone(*thread, run));
  if (error) {
    living.fetch_sub(1, std::memory_order_relaxed);
    recycle(*thread);
  }
  return error;
}

}  // namespace bobbin::thread
