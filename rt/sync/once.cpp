// Runs a function once, while other callers wait. If the function throws or is cancelled, the next
// caller tries again. So does a caller in the child of a fork, where the runner may not exist.
#include <pthread.h>
#include <threads.h>

#include "rt/base/export.h"
#include "rt/sync/word.h"
#include "rt/thread/guarded_call.h"
#include "rt/thread/thread.h"

namespace bobbin::sync {
namespace {

using Function = void (*)();

constexpr std::uint32_t kNotRun = 0;
constexpr std::uint32_t kRunning = 1;  // with the fork generation above these flags
constexpr std::uint32_t kDone = 2;
constexpr std::uint32_t kWaitedFor = 4;

void finish(FutexWord& state, std::uint32_t outcome) {
  if (state.exchange(outcome, kRelease) & kWaitedFor) kernel::futex_wake(&state, kernel::kEveryone);
}

[[gnu::noinline]] int run_or_wait(FutexWord& state, Function function) {
  const std::uint32_t running = thread::fork_generation << 3 | kRunning;
  for (std::uint32_t seen = state.load(kAcquire); seen != kDone; seen = state.load(kAcquire)) {
    if ((seen & ~kWaitedFor) == running) {
      if (state.compare_exchange_strong(seen, running | kWaitedFor, kRelaxed)) {
        kernel::futex_wait(&state, running | kWaitedFor);
      }
    } else if (state.compare_exchange_strong(seen, running, kAcquire)) {
      thread::guarded_call([](void* callee) { (*static_cast<Function*>(callee))(); }, &function,
                           [](void* word) { finish(*static_cast<FutexWord*>(word), kNotRun); },
                           &state);
      finish(state, kDone);
      break;
    }
  }
  return 0;
}

int run_once(FutexWord& state, Function function) {
  return state.load(kAcquire) == kDone ? 0 : run_or_wait(state, function);
}

}  // namespace

BOBBIN_EXPORT int pthread_once(pthread_once_t* once, Function function) {
  return run_once(as<FutexWord>(once), function);
}

BOBBIN_EXPORT void call_once(once_flag* once, Function function) {
  run_once(as<FutexWord>(once), function);
}

BOBBIN_ALIAS(__pthread_once, pthread_once);

}  // namespace bobbin::sync
