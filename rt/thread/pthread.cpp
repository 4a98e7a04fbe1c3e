// The POSIX and C11 names for creating, joining and detaching.
#include <errno.h>
#include <pthread.h>
#include <threads.h>

#include "rt/base/export.h"
#include "rt/thread/lifecycle.h"

namespace bobbin::thread {
namespace {

int c11_status(int error) { return error == 0 ? thrd_success : thrd_error; }

}  // namespace

BOBBIN_EXPORT int pthread_create(pthread_t* handle, const pthread_attr_t* attr,
                                 void* (*start)(void*), void* argument) noexcept {
  return create(*handle, attr ? *reinterpret_cast<const Attributes*>(attr) : default_attributes(),
                {start, argument});
}

BOBBIN_EXPORT int pthread_join(pthread_t handle, void** result) {
  return handle ? join(Thread::from(handle), result) : ESRCH;
}

BOBBIN_EXPORT int pthread_tryjoin_np(pthread_t handle, void** result) noexcept {
  Thread& thread = Thread::from(handle);
  return thread.id.load(std::memory_order_relaxed) != 0 ? EBUSY : join(thread, result);
}

BOBBIN_EXPORT int pthread_detach(pthread_t handle) noexcept {
  return handle ? detach(Thread::from(handle)) : ESRCH;
}

BOBBIN_EXPORT int thrd_create(thrd_t* handle, thrd_start_t start, void* argument) {
  const auto as_posix = reinterpret_cast<void* (*)(void*)>(reinterpret_cast<void*>(start));
  return c11_status(create(*handle, default_attributes(), {as_posix, argument, true}));
}

BOBBIN_EXPORT int thrd_join(thrd_t handle, int* result) {
  void* value = nullptr;
  const int error = join(Thread::from(handle), &value);
  if (result && !error) *result = static_cast<int>(reinterpret_cast<long>(value));
  return c11_status(error);
}

BOBBIN_EXPORT int thrd_detach(thrd_t handle) { return c11_status(detach(Thread::from(handle))); }

BOBBIN_EXPORT void thrd_yield() { kernel::call(__NR_sched_yield); }

}  // namespace bobbin::thread
