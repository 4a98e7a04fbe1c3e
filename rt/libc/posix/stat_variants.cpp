// The forms of stat that the headers do not rename for the width of off_t.

#include <fcntl.h>
#include <sys/stat.h>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/own_path.h"

BOBBIN_EXPORT int statx(int directory, const char* path, int flags, unsigned wanted,
                        struct statx* status) noexcept {
  if ((flags & AT_SYMLINK_NOFOLLOW) == 0) path = posix::redirect_exe_link(path);
  return posix::forward(__NR_statx, directory, path, flags, wanted, status);
}

// Programs built before glibc 2.33 reach stat and mknod through these names. The first argument
// numbers the struct's layout, and the headers only ever passed the current one.

BOBBIN_EXPORT int __xstat(int /*layout*/, const char* path, struct stat* status) {
  return stat(path, status);
}

BOBBIN_EXPORT int __xstat64(int /*layout*/, const char* path, struct stat64* status) {
  return stat64(path, status);
}

BOBBIN_EXPORT int __lxstat(int /*layout*/, const char* path, struct stat* status) {
  return lstat(path, status);
}

BOBBIN_EXPORT int __lxstat64(int /*layout*/, const char* path, struct stat64* status) {
  return lstat64(path, status);
}

BOBBIN_EXPORT int __fxstat(int /*layout*/, int fd, struct stat* status) {
  return fstat(fd, status);
}

BOBBIN_EXPORT int __fxstat64(int /*layout*/, int fd, struct stat64* status) {
  return fstat64(fd, status);
}

BOBBIN_EXPORT int __fxstatat(int /*layout*/, int directory, const char* path, struct stat* status,
                             int flags) {
  return fstatat(directory, path, status, flags);
}

BOBBIN_EXPORT int __fxstatat64(int /*layout*/, int directory, const char* path,
                               struct stat64* status, int flags) {
  return fstatat64(directory, path, status, flags);
}

BOBBIN_EXPORT int __xmknod(int /*layout*/, const char* path, mode_t mode, const dev_t* device) {
  return mknod(path, mode, *device);
}

BOBBIN_EXPORT int __xmknodat(int /*layout*/, int directory, const char* path, mode_t mode,
                             const dev_t* device) {
  return mknodat(directory, path, mode, *device);
}
