#include "loader/construct.h"

#include "loader/session.h"
#include "rt/process/start.h"
#include "rt/thread/cancel.h"

namespace bobbin::loader {
namespace {

using thread::Thread;

struct Waiter {
  const Thread* thread;
  const Library* library;  // null once its work is done
  Links<Waiter> links;
};

constinit List<Waiter, &Waiter::links> waiters;
constinit kernel::FutexWord progress = 0;

const Waiter* waiter_for(const Thread* thread) {
  for (const Waiter& waiter : waiters) {
    if (waiter.thread == thread && waiter.library) return &waiter;
  }
  return nullptr;
}

void end_work(Library& library, State state) {
  library.state = state;
  library.worker = nullptr;
  if (!waiters.first()) return;
  for (Waiter& waiter : waiters) {
    if (waiter.library == &library) waiter.library = nullptr;
  }
  progress.fetch_add(1, std::memory_order_relaxed);
  kernel::futex_wake(&progress, kernel::kEveryone);
}

// A cancellation that unwound out of here would leave the library half made for ever.
void work_on(Library& library, State during, State after, auto work) {
  library.state = during;
  library.worker = &Thread::current();
  {
    const thread::CancelDisabled disabled;
    const kernel::Unlocked unlocked(loader_lock);
    work();
  }
  end_work(library, after);
}

std::span<const elf::Slot> single(const Hooks& hooks) {
  return {&hooks.single, hooks.single.value ? 1U : 0U};
}

}  // namespace

bool can_wait_for(const Library& library) {
  // Follows who waits for whom. A cycle that leaves this thread out is another's to break.
  const Thread* worker = library.worker;
  for (std::size_t steps = libraries.loaded.size(); worker && steps != 0; --steps) {
    const Thread* joined = worker->life.joining.load(std::memory_order_relaxed);
    if (worker == &Thread::current() || joined == &Thread::current()) return false;
    const Waiter* waiter = waiter_for(joined ? joined : worker);
    worker = waiter ? waiter->library->worker : nullptr;
  }
  return true;
}

void wait_for(const Library& library) {
  // A cycle can also be closed by a pthread_join, which tells nobody. So look again now and then.
  static constexpr kernel::Timespec kPatience = {0, 20'000'000};
  Waiter waiter = {&Thread::current(), &library, {}};
  waiters.push_back(waiter);
  const std::uint32_t seen = progress.load(std::memory_order_relaxed);
  {
    const kernel::Unlocked unlocked(loader_lock);
    kernel::call(arch::kFutex, &progress, FUTEX_WAIT_PRIVATE, seen, &kPatience);
  }
  waiters.remove(waiter);
}

void construct(Library& library) {
  while (library.state == State::kConstructing && can_wait_for(library)) wait_for(library);
  if (library.state != State::kLoaded) return;
  work_on(library, State::kConstructing, State::kReady, [&] {
    process::run_constructors(single(library.constructors));
    process::run_constructors(library.constructors.array);
  });
}

void finalize(Library& library, State during, State after) {
  work_on(library, during, after, [&] {
    process::run_destructors(library.finalizers.array);
    process::run_destructors(single(library.finalizers));
  });
}

// Their work will never be finished, and cannot be undone, so it counts as done.
void forget_other_workers() {
  waiters = {};
  for (Library* library : libraries.loaded) {
    if (!library->worker || library->worker == &Thread::current()) continue;
    if (library->state == State::kConstructing) library->state = State::kReady;
    if (library->state == State::kFinalizing) library->state = State::kFinalized;
    library->worker = nullptr;
  }
}

}  // namespace bobbin::loader
