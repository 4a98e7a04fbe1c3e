// Reading, writing and closing a descriptor. Each may block, so each is a cancellation point.

#include <sys/uio.h>
#include <unistd.h>

#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT ssize_t read(int fd, void* buffer, size_t size) {
  return posix::forward_blocking<ssize_t>(__NR_read, fd, buffer, size);
}

BOBBIN_EXPORT ssize_t write(int fd, const void* buffer, size_t size) {
  return posix::forward_blocking<ssize_t>(__NR_write, fd, buffer, size);
}

BOBBIN_EXPORT ssize_t readv(int fd, const iovec* parts, int count) {
  return posix::forward_blocking<ssize_t>(__NR_readv, fd, parts, count);
}

BOBBIN_EXPORT ssize_t writev(int fd, const iovec* parts, int count) {
  return posix::forward_blocking<ssize_t>(__NR_writev, fd, parts, count);
}

BOBBIN_EXPORT int close(int fd) { return posix::forward_blocking(__NR_close, fd); }

BOBBIN_EXPORT int fsync(int fd) { return posix::forward_blocking(__NR_fsync, fd); }

BOBBIN_EXPORT int fdatasync(int fd) { return posix::forward_blocking(__NR_fdatasync, fd); }
