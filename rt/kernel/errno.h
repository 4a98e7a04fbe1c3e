// errno is an ordinary initial-exec TLS variable. It has to be: libm imports it by that name.
#pragma once

#include "rt/kernel/call.h"

namespace bobbin::kernel {

[[gnu::visibility("protected")]] extern constinit thread_local int error_number asm("errno");

// Sets errno and returns -1.
inline int fail(int error) {
  error_number = error;
  return -1;
}

// Turns a result into C's convention: the value, or -1 with errno set.
template <class T = int>
T report(Result result) {
  return static_cast<T>(result.ok() ? result.value() : fail(result.error()));
}

}  // namespace bobbin::kernel
