// Making, copying and closing descriptors, and moving data between them inside the kernel.

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/files.h"

BOBBIN_EXPORT int dup(int fd) noexcept { return posix::forward(__NR_dup, fd); }

BOBBIN_EXPORT int dup2(int fd, int copy) noexcept {
  // dup3 refuses equal descriptors, where dup2 only checks that the descriptor is open.
  if (fd == copy) return posix::forward(arch::kFcntlCall, fd, F_GETFD) < 0 ? -1 : fd;
  return posix::forward(__NR_dup3, fd, copy, 0);
}

BOBBIN_EXPORT int dup3(int fd, int copy, int flags) noexcept {
  return posix::forward(__NR_dup3, fd, copy, flags);
}

BOBBIN_EXPORT int pipe(int ends[2]) noexcept { return posix::forward(__NR_pipe2, ends, 0); }

BOBBIN_EXPORT int pipe2(int ends[2], int flags) noexcept {
  return posix::forward(__NR_pipe2, ends, flags);
}

BOBBIN_EXPORT int memfd_create(const char* name, unsigned flags) noexcept {
  return posix::forward(__NR_memfd_create, name, flags);
}

BOBBIN_EXPORT int close_range(unsigned first, unsigned last, int flags) noexcept {
  return posix::forward(__NR_close_range, first, last, flags);
}

BOBBIN_EXPORT void closefrom(int first) noexcept { posix::close_from(std::max(first, 0), -1); }

BOBBIN_EXPORT int flock(int fd, int operation) noexcept {
  return posix::forward(__NR_flock, fd, operation);
}

BOBBIN_EXPORT void sync() noexcept { kernel::call(__NR_sync); }

BOBBIN_EXPORT int syncfs(int fd) noexcept { return posix::forward(__NR_syncfs, fd); }

BOBBIN_EXPORT int sync_file_range(int fd, off64_t offset, off64_t size, unsigned flags) {
  if constexpr (arch::kSyncRangeFlagsFirst) {
    return posix::forward_blocking(arch::kSyncRangeCall, fd, flags, posix::Wide{offset},
                                   posix::Wide{size});
  } else {
    return posix::forward_blocking(arch::kSyncRangeCall, fd, posix::Wide{offset}, posix::Wide{size},
                                   flags);
  }
}

BOBBIN_EXPORT ssize_t readahead(int fd, off64_t offset, size_t size) noexcept {
  return posix::forward<ssize_t>(__NR_readahead, fd, posix::Wide{offset}, size);
}

BOBBIN_EXPORT ssize_t copy_file_range(int from, off64_t* from_offset, int to, off64_t* to_offset,
                                      size_t size, unsigned flags) {
  return posix::forward_blocking<ssize_t>(__NR_copy_file_range, from, from_offset, to, to_offset,
                                          size, flags);
}

BOBBIN_EXPORT ssize_t splice(int from, off64_t* from_offset, int to, off64_t* to_offset,
                             size_t size, unsigned flags) {
  return posix::forward_blocking<ssize_t>(__NR_splice, from, from_offset, to, to_offset, size,
                                          flags);
}

BOBBIN_EXPORT ssize_t vmsplice(int fd, const iovec* parts, size_t count, unsigned flags) {
  return posix::forward_blocking<ssize_t>(__NR_vmsplice, fd, parts, count, flags);
}

BOBBIN_EXPORT ssize_t tee(int from, int to, size_t size, unsigned flags) {
  return posix::forward_blocking<ssize_t>(__NR_tee, from, to, size, flags);
}
