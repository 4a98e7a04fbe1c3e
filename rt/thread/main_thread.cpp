// The two threads that pthread_create does not make: a process's first, and the survivor of a fork.
#include "rt/base/watcher.h"
#include "rt/thread/lifecycle.h"
#include "rt/tls/registry.h"

namespace bobbin::thread {

void claim_id(Thread& self) {
  const long id = kernel::call(__NR_set_tid_address, &self.id).value();
  self.id.store(static_cast<std::uint32_t>(id), std::memory_order_relaxed);
}

bool adopt_main_thread(tls::Area* area) {
  auto* self = static_cast<Thread*>(area);
  if (!self) return false;
  new (&self->life) Life;
  claim_id(*self);
  if (watcher::thread_begins) watcher::thread_begins(*self);
  return arch::set_thread_pointer(self->tp());
}

void become_only_thread() {
  Thread& self = Thread::current();
  claim_id(self);
  self.life.id_lock.reset();
  living.store(1, std::memory_order_relaxed);
  ++fork_generation;

  // The others stay mapped, since the program may hold pointers into their stacks. They count as
  // ended, so joining one returns at once, but their destructors never run.
  for (tls::Area& area : tls::registry.areas) {
    auto& other = static_cast<Thread&>(area);
    if (&other == &self) continue;
    other.id.store(0, std::memory_order_relaxed);
    if (!other.in_use.exchange(0, std::memory_order_relaxed)) continue;
    other.keys = {};
    other.destructors = {};
    other.life.id_lock.reset();
    other.life.id_valid = false;
  }
}

}  // namespace bobbin::thread
