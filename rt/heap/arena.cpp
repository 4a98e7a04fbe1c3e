#include "rt/heap/arena.h"

#include <algorithm>
#include <atomic>

namespace bobbin::heap {
namespace {

constinit kernel::Lock assignment_lock;  // taken before any arena's
constinit unsigned thread_counts[Arena::kCount];
constinit std::atomic<std::size_t> arenas_used = 0;

}  // namespace

Arena& Arena::assign() {
  const kernel::Locked locked(assignment_lock);
  unsigned* fewest = std::ranges::min_element(thread_counts);
  ++*fewest;
  const auto number = static_cast<std::size_t>(fewest - thread_counts);
  if (number == Arena::all().size()) arenas_used.store(number + 1, std::memory_order_relaxed);
  mine_ = &arenas[number];
  return *mine_;
}

void Arena::leave_mine() {
  if (!mine_) return;
  const kernel::Locked locked(assignment_lock);
  --thread_counts[mine_->number()];
  mine_ = nullptr;
}

std::span<Arena> Arena::all() { return {arenas, arenas_used.load(std::memory_order_relaxed)}; }

// The lock is held for less time than it takes to fall asleep.
void Arena::wait() {
  for (int attempt = 0; attempt < 32; ++attempt) {
    for (int pause = 0; pause < 8; ++pause) arch::relax();
    if (lock_.try_lock()) return;
  }
  lock_.lock();
}

void before_fork() {
  assignment_lock.lock();
  for (Arena& arena : Arena::all()) arena.lock();
}

// The blocks in the caches of the threads that the child lacks stay allocated there.
void after_fork(ForkSide side) {
  if (side == ForkSide::kChild) {
    for (const Arena& arena : Arena::all()) {
      thread_counts[arena.number()] = &arena == Arena::mine_ ? 1 : 0;
    }
  }
  for (Arena& arena : Arena::all()) arena.unlock();
  assignment_lock.unlock();
}

}  // namespace bobbin::heap
