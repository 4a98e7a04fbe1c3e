// The call that reads and sets the %fs and %gs bases. No header declares it.

#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT int arch_prctl(int request, unsigned long argument) {
  return posix::forward(__NR_arch_prctl, request, argument);
}
