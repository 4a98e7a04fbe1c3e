// A file's owner and mode, and what they allow.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/files.h"

namespace {

int check_access(int directory, const char* path, int mode, int flags) {
  if (flags == 0) return posix::forward(__NR_faccessat, directory, path, mode);
  const kernel::Result result = kernel::call(__NR_faccessat2, directory, path, mode, flags);
  // faccessat2 came with Linux 5.8. While the real and effective ids agree, the old call will do.
  if (result.error() == ENOSYS && flags == AT_EACCESS && getuid() == geteuid() &&
      getgid() == getegid()) {
    return posix::forward(__NR_faccessat, directory, path, mode);
  }
  return kernel::report(result);
}

// The kernel's chmod always follows a link. Holding the file open keeps it from being swapped for
// one between the check and the change.
int change_mode_unless_link(int directory, const char* path, mode_t mode) {
  const int fd = kernel::report(posix::open_private(directory, path, O_PATH | O_NOFOLLOW));
  if (fd < 0) return -1;
  char byte = 0;
  const bool is_link = kernel::call(__NR_readlinkat, fd, "", &byte, 1).ok();
  const int result =
      is_link ? kernel::fail(EOPNOTSUPP)
              : posix::forward(__NR_fchmodat, AT_FDCWD, posix::descriptor_path(fd).c_str(), mode);
  kernel::call(__NR_close, fd);
  return result;
}

}  // namespace

BOBBIN_EXPORT int access(const char* path, int mode) noexcept {
  return check_access(AT_FDCWD, path, mode, 0);
}

BOBBIN_EXPORT int faccessat(int directory, const char* path, int mode, int flags) noexcept {
  return check_access(directory, path, mode, flags);
}

BOBBIN_EXPORT int euidaccess(const char* path, int mode) noexcept {
  return check_access(AT_FDCWD, path, mode, AT_EACCESS);
}

BOBBIN_EXPORT int eaccess(const char* path, int mode) noexcept {
  return check_access(AT_FDCWD, path, mode, AT_EACCESS);
}

BOBBIN_EXPORT mode_t umask(mode_t mask) noexcept {
  return posix::forward<mode_t>(__NR_umask, mask);
}

BOBBIN_EXPORT int chmod(const char* path, mode_t mode) noexcept {
  return posix::forward(__NR_fchmodat, AT_FDCWD, path, mode);
}

BOBBIN_EXPORT int fchmod(int fd, mode_t mode) noexcept {
  return posix::forward(__NR_fchmod, fd, mode);
}

BOBBIN_EXPORT int lchmod(const char* path, mode_t mode) noexcept {
  return change_mode_unless_link(AT_FDCWD, path, mode);
}

BOBBIN_EXPORT int fchmodat(int directory, const char* path, mode_t mode, int flags) noexcept {
  if (flags == AT_SYMLINK_NOFOLLOW) return change_mode_unless_link(directory, path, mode);
  return flags == 0 ? posix::forward(__NR_fchmodat, directory, path, mode) : kernel::fail(EINVAL);
}

BOBBIN_EXPORT int chown(const char* path, uid_t owner, gid_t group) noexcept {
  return posix::forward(__NR_fchownat, AT_FDCWD, path, owner, group, 0);
}

BOBBIN_EXPORT int fchown(int fd, uid_t owner, gid_t group) noexcept {
  return posix::forward(BOBBIN_ID_CALL(fchown), fd, owner, group);
}

BOBBIN_EXPORT int lchown(const char* path, uid_t owner, gid_t group) noexcept {
  return posix::forward(__NR_fchownat, AT_FDCWD, path, owner, group, AT_SYMLINK_NOFOLLOW);
}

BOBBIN_EXPORT int fchownat(int directory, const char* path, uid_t owner, gid_t group,
                           int flags) noexcept {
  return posix::forward(__NR_fchownat, directory, path, owner, group, flags);
}
