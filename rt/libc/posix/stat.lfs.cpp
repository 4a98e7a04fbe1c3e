// The stat family. On 64-bit targets the program's struct is the kernel's. On 32-bit ones it has
// three layouts, and all are filled from statx, whose fields are wide enough for each.

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/own_path.h"

namespace {

[[maybe_unused]] bool convert(const statx_timestamp& from, timespec& to) {
  return posix::store(to.tv_sec, from.tv_sec) && posix::store(to.tv_nsec, from.tv_nsec);
}

[[maybe_unused]] bool convert(const struct statx& from, struct stat& to) {
  to = {};
  to.st_dev = makedev(from.stx_dev_major, from.stx_dev_minor);
  to.st_rdev = makedev(from.stx_rdev_major, from.stx_rdev_minor);
  to.st_mode = from.stx_mode;
  to.st_nlink = from.stx_nlink;
  to.st_uid = from.stx_uid;
  to.st_gid = from.stx_gid;
  return posix::store(to.st_ino, from.stx_ino) && posix::store(to.st_size, from.stx_size) &&
         posix::store(to.st_blksize, from.stx_blksize) &&
         posix::store(to.st_blocks, from.stx_blocks) && convert(from.stx_atime, to.st_atim) &&
         convert(from.stx_mtime, to.st_mtim) && convert(from.stx_ctime, to.st_ctim);
}

int describe(int directory, const char* path, struct stat* status, int flags) {
  if ((flags & AT_SYMLINK_NOFOLLOW) == 0) path = posix::redirect_exe_link(path);
  if constexpr (posix::kWideWords) {
    return posix::forward(arch::kStatAtCall, directory, path, status, flags);
  } else {
    struct statx wide{};
    flags |= AT_NO_AUTOMOUNT;
    if (posix::forward(arch::kStatAtCall, directory, path, flags, STATX_BASIC_STATS, &wide) < 0)
      return -1;
    return convert(wide, *status) ? 0 : kernel::fail(EOVERFLOW);
  }
}

}  // namespace

BOBBIN_EXPORT int stat(const char* path, struct stat* status) noexcept {
  return describe(AT_FDCWD, path, status, 0);
}

BOBBIN_EXPORT int lstat(const char* path, struct stat* status) noexcept {
  return describe(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

BOBBIN_EXPORT int fstatat(int directory, const char* path, struct stat* status,
                          int flags) noexcept {
  return describe(directory, path, status, flags);
}

// Not the kernel's fstat, which under QEMU 7.2 loses the nanoseconds on some targets.
BOBBIN_EXPORT int fstat(int fd, struct stat* status) noexcept {
  // A negative descriptor must not be taken for AT_FDCWD.
  return fd < 0 ? kernel::fail(EBADF) : describe(fd, "", status, AT_EMPTY_PATH);
}
