// Calls that take a file offset or a file size.

#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/uio.h>
#include <unistd.h>

#include "rt/libc/posix/exports.h"

namespace {

// The vector calls take their offset as two words, the low one first, on every target.
ssize_t transfer_at(long number, int fd, const iovec* parts, int count, off_t offset, int flags) {
  return posix::forward_blocking<ssize_t>(number, fd, parts, count, posix::low_word(offset),
                                          posix::high_word(offset), flags);
}

// posix_fallocate must work on file systems that cannot reserve space. Writing a zero byte into
// each block that holds one already makes the file system allocate it.
int allocate_by_writing(int fd, off64_t offset, off64_t size) {
  const kernel::Result mode = kernel::call(arch::kFcntlCall, fd, F_GETFL);
  if (!mode.ok() || (mode.value() & O_APPEND) != 0) return EBADF;
  constexpr off64_t kSmallestBlock = 512;
  for (off64_t at = offset + (size - 1) % kSmallestBlock; at < offset + size;
       at += kSmallestBlock) {
    char byte = 0;
    kernel::Result result = posix::call(__NR_pread64, fd, &byte, 1, posix::Wide{at});
    if (result.ok() && byte == 0) {
      result = posix::call(__NR_pwrite64, fd, &byte, 1, posix::Wide{at});
    }
    if (!result.ok()) return result.error();
  }
  return 0;
}

}  // namespace

BOBBIN_EXPORT ssize_t pread(int fd, void* buffer, size_t size, off_t offset) {
  return posix::forward_blocking<ssize_t>(__NR_pread64, fd, buffer, size, posix::Wide{offset});
}

BOBBIN_EXPORT ssize_t pwrite(int fd, const void* buffer, size_t size, off_t offset) {
  return posix::forward_blocking<ssize_t>(__NR_pwrite64, fd, buffer, size, posix::Wide{offset});
}

BOBBIN_EXPORT ssize_t preadv(int fd, const iovec* parts, int count, off_t offset) {
  return transfer_at(__NR_preadv, fd, parts, count, offset, 0);
}

BOBBIN_EXPORT ssize_t pwritev(int fd, const iovec* parts, int count, off_t offset) {
  return transfer_at(__NR_pwritev, fd, parts, count, offset, 0);
}

// Without flags these two are the older calls, which emulators know as well. An offset of -1
// stands for the descriptor's own.
BOBBIN_EXPORT ssize_t preadv2(int fd, const iovec* parts, int count, off_t offset, int flags) {
  const long plain = offset == -1 ? __NR_readv : __NR_preadv;
  return transfer_at(flags == 0 ? plain : __NR_preadv2, fd, parts, count, offset, flags);
}

BOBBIN_EXPORT ssize_t pwritev2(int fd, const iovec* parts, int count, off_t offset, int flags) {
  const long plain = offset == -1 ? __NR_writev : __NR_pwritev;
  return transfer_at(flags == 0 ? plain : __NR_pwritev2, fd, parts, count, offset, flags);
}

BOBBIN_EXPORT int truncate(const char* path, off_t size) noexcept {
  return posix::forward(arch::kTruncateCall, path, posix::Wide{size});
}

BOBBIN_EXPORT int ftruncate(int fd, off_t size) noexcept {
  return posix::forward(arch::kFtruncateCall, fd, posix::Wide{size});
}

BOBBIN_EXPORT ssize_t sendfile(int to, int from, off_t* offset, size_t size) noexcept {
  const long number = sizeof(off_t) == sizeof(long) ? __NR_sendfile : arch::kWideSendfileCall;
  return posix::forward<ssize_t>(number, to, from, offset, size);
}

BOBBIN_EXPORT int fallocate(int fd, int mode, off_t offset, off_t size) {
  return posix::forward_blocking(__NR_fallocate, fd, mode, posix::Wide{offset}, posix::Wide{size});
}

BOBBIN_EXPORT int posix_fallocate(int fd, off_t offset, off_t size) {
  const int error =
      posix::call(__NR_fallocate, fd, 0, posix::Wide{offset}, posix::Wide{size}).error();
  return error == EOPNOTSUPP ? allocate_by_writing(fd, offset, size) : error;
}

BOBBIN_EXPORT int posix_fadvise(int fd, off_t offset, off_t size, int advice) noexcept {
  const posix::Wide from{offset};
  const posix::Wide length{size};
  if constexpr (arch::kPairsStartEven) {  // Padding after `fd` would make seven words.
    return posix::call(arch::kFadviseCall, fd, advice, from, length).error();
  } else {
    return posix::call(arch::kFadviseCall, fd, from, length, advice).error();
  }
}
