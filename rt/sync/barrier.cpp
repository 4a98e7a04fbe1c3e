// A barrier counts arrivals. The last of each round starts the next, which is what the others wait
// to see.
#include <pthread.h>

#include <new>

#include "rt/base/export.h"
#include "rt/sync/attributes.h"
#include "rt/sync/latch.h"

namespace bobbin::sync {
namespace {

class Barrier {
 public:
  static constexpr unsigned kMostThreads = (1U << 31) - 2;

  Barrier(unsigned count, bool shared) : count_(count & ~(1U << 31)), shared_(shared) {}

  // Returns whether the caller was the last to arrive.
  bool wait() {
    const Sharing sharing = shared_if(shared_);
    visitors_.enter();
    latch_.lock(sharing);
    const std::uint32_t round = round_.load(kRelaxed);
    const bool last = ++arrived_ == count_;
    if (last) {
      arrived_ = 0;
      round_.store(round + 1, kRelease);
    }
    latch_.unlock(sharing);
    if (last && count_ > 1) kernel::futex_wake(&round_, kernel::kEveryone, sharing);
    while (round_.load(kAcquire) == round) kernel::futex_wait(&round_, round, nullptr, sharing);
    visitors_.leave(sharing);
    return last;
  }

  void destroy() { visitors_.wait_until_gone(shared_if(shared_)); }

 private:
  unsigned count_ : 31;  // a 32-bit target has room for five words
  bool shared_ : 1;
  Latch latch_;
  unsigned arrived_ = 0;
  FutexWord round_ = 0;
  Visitors visitors_;
};

}  // namespace

BOBBIN_EXPORT int pthread_barrier_init(pthread_barrier_t* barrier,
                                       const pthread_barrierattr_t* attributes,
                                       unsigned count) noexcept {
  if (count == 0 || count > Barrier::kMostThreads) return EINVAL;
  new (barrier) Barrier(count, Attributes::of(attributes).shared);
  return 0;
}

BOBBIN_EXPORT int pthread_barrier_destroy(pthread_barrier_t* barrier) noexcept {
  as<Barrier>(barrier).destroy();
  return 0;
}

BOBBIN_EXPORT int pthread_barrier_wait(pthread_barrier_t* barrier) noexcept {
  return as<Barrier>(barrier).wait() ? PTHREAD_BARRIER_SERIAL_THREAD : 0;
}

}  // namespace bobbin::sync
