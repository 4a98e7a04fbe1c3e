// Waiting for a child.

#include <sys/wait.h>

#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT pid_t wait(int* status) {
  return posix::forward_blocking(__NR_wait4, -1, status, 0, nullptr);
}

BOBBIN_EXPORT pid_t waitpid(pid_t pid, int* status, int options) {
  return posix::forward_blocking(__NR_wait4, pid, status, options, nullptr);
}

BOBBIN_EXPORT int waitid(idtype_t kind, id_t id, siginfo_t* info, int options) {
  return posix::forward_blocking(__NR_waitid, static_cast<int>(kind), id, info, options, nullptr);
}
