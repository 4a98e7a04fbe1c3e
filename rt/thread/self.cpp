// The calling thread's identity. Programs without threads use these too.
#include <pthread.h>
#include <signal.h>
#include <threads.h>
#include <unistd.h>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"
#include "rt/thread/thread.h"

namespace bobbin::thread {

BOBBIN_EXPORT pthread_t pthread_self() noexcept { return Thread::current().handle(); }
BOBBIN_EXPORT int pthread_equal(pthread_t one, pthread_t other) noexcept { return one == other; }
BOBBIN_EXPORT thrd_t thrd_current() { return Thread::current().handle(); }
BOBBIN_EXPORT int thrd_equal(thrd_t one, thrd_t other) { return one == other; }

// These two ask the kernel, since the child of a vfork or a raw clone has its parent's record.
BOBBIN_EXPORT pid_t gettid() noexcept { return kernel::report(kernel::call(__NR_gettid)); }

BOBBIN_EXPORT int raise(int signal) noexcept {
  return kernel::report(
      kernel::call(__NR_tgkill, kernel::call(__NR_getpid).value(), gettid(), signal));
}

}  // namespace bobbin::thread
