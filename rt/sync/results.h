// POSIX threads return an error number. Semaphores and C11 threads each say it another way.
#pragma once

#include <threads.h>

#include "rt/kernel/errno.h"

namespace bobbin::sync {

inline int through_errno(int error) { return error == 0 ? 0 : kernel::fail(error); }

constexpr int c11_result(int error) {
  if (error == 0) return thrd_success;
  if (error == EBUSY) return thrd_busy;
  return error == ETIMEDOUT ? thrd_timedout : thrd_error;
}

}  // namespace bobbin::sync
