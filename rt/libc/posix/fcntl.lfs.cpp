// fcntl, and the record locks built on it.

#include <fcntl.h>
#include <unistd.h>

#include <cstdarg>
#include <utility>

#include "rt/libc/posix/exports.h"

namespace {

// The kernel's numbers. What F_GETLK and F_SETLKW stand for depends on the width of off_t.
constexpr int kGetLock = 5;
constexpr int kWaitForLock = 7;

int pass_on(int fd, int command, void* argument) {
  if (command == kWaitForLock || command == F_SETLKW64 || command == F_OFD_SETLKW) {
    return posix::forward_blocking(arch::kFcntlCall, fd, command, argument);
  }
  return posix::forward(arch::kFcntlCall, fd, command, argument);
}

// The kernel has no form of the F_OFD_ commands for a 32-bit off_t.
[[maybe_unused]] int lock_widened(int fd, int command, struct flock& lock) {
  flock64 wide{lock.l_type, lock.l_whence, lock.l_start, lock.l_len, lock.l_pid};
  if (pass_on(fd, command, &wide) < 0) return -1;
  if (command != F_OFD_GETLK) return 0;
  if (!std::in_range<off_t>(wide.l_start) || !std::in_range<off_t>(wide.l_len)) {
    return kernel::fail(EOVERFLOW);
  }
  lock = {wide.l_type, wide.l_whence, static_cast<off_t>(wide.l_start),
          static_cast<off_t>(wide.l_len), wide.l_pid};
  return 0;
}

// F_GETOWN reports a process group as a negative number, which may look like an error.
int owner_of(int fd) {
  f_owner_ex owner{};
  if (pass_on(fd, F_GETOWN_EX, &owner) < 0) return -1;
  return owner.type == F_OWNER_PGRP ? -owner.pid : owner.pid;
}

int control(int fd, int command, void* argument) {
  if (command == F_GETOWN) return owner_of(fd);
  if constexpr (posix::kWideWords) {
    // Some headers give the large-file commands numbers that only a 32-bit kernel knows.
    if (command >= F_GETLK64 && command <= F_SETLKW64) command += kGetLock - F_GETLK64;
  } else if constexpr (sizeof(off_t) < sizeof(off64_t)) {
    if (command >= F_OFD_GETLK && command <= F_OFD_SETLKW) {
      return lock_widened(fd, command, *static_cast<struct flock*>(argument));
    }
  }
  return pass_on(fd, command, argument);
}

}  // namespace

BOBBIN_EXPORT int fcntl(int fd, int command, ...) {
  va_list rest;
  va_start(rest, command);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  return control(fd, command, argument);
}

BOBBIN_EXPORT int lockf(int fd, int command, off_t size) {
  struct flock lock{F_WRLCK, SEEK_CUR, 0, size, 0};
  switch (command) {
    case F_LOCK:
      return control(fd, F_SETLKW, &lock);
    case F_TLOCK:
      return control(fd, F_SETLK, &lock);
    case F_ULOCK:
      lock.l_type = F_UNLCK;
      return control(fd, F_SETLK, &lock);
    case F_TEST:
      if (control(fd, F_GETLK, &lock) < 0) return -1;
      return lock.l_type == F_UNLCK ? 0 : kernel::fail(EACCES);
    default:
      return kernel::fail(EINVAL);
  }
}
