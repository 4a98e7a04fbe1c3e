#include "rt/sync/latch.h"

namespace bobbin::sync {

int Latch::wait(Sharing sharing, const Deadline* deadline) {
  // Most locks are held for less time than it takes to fall asleep. Each look takes the word's
  // cache line from the holder, so the looks grow rarer. If others sleep already, it is no use.
  for (int pauses = 1; pauses <= 16 && state_.load(kRelaxed) != kWaitedFor; pauses *= 2) {
    for (int i = 0; i < pauses; ++i) arch::relax();
    if (!held() && try_lock(sharing)) return 0;
  }

  // A thread that has slept cannot know whether others still do, so it leaves kWaitedFor behind.
  while (state_.exchange(kWaitedFor, kAcquire) != kFree) {
    const int error = kernel::futex_wait(&state_, kWaitedFor, deadline, sharing);
    if (gave_up(error)) return error;
  }
  return 0;
}

}  // namespace bobbin::sync
