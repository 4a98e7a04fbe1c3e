// A thread's say in its own cancellation.
#include <errno.h>
#include <pthread.h>

#include "rt/base/export.h"
#include "rt/thread/cancel.h"
#include "rt/thread/thread.h"

namespace bobbin::thread {

BOBBIN_EXPORT void pthread_testcancel() { exit_if_canceled(); }

BOBBIN_EXPORT int pthread_setcancelstate(int state, int* old) {
  if (state != PTHREAD_CANCEL_ENABLE && state != PTHREAD_CANCEL_DISABLE) return EINVAL;
  const bool was_enabled = allow_cancel(state == PTHREAD_CANCEL_ENABLE);
  if (old) *old = was_enabled ? PTHREAD_CANCEL_ENABLE : PTHREAD_CANCEL_DISABLE;
  return 0;
}

BOBBIN_EXPORT int pthread_setcanceltype(int type, int* old) {
  if (type != PTHREAD_CANCEL_DEFERRED && type != PTHREAD_CANCEL_ASYNCHRONOUS) return EINVAL;
  bool& asynchronous = Thread::current().life.cancel_asynchronous;
  if (old) *old = asynchronous ? PTHREAD_CANCEL_ASYNCHRONOUS : PTHREAD_CANCEL_DEFERRED;
  asynchronous = type == PTHREAD_CANCEL_ASYNCHRONOUS;
  if (asynchronous) exit_if_canceled();
  return 0;
}

}  // namespace bobbin::thread
