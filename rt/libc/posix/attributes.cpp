// Extended attributes. Each call comes for a path, for a link itself (l) and for a descriptor (f).

#include <sys/xattr.h>

#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT ssize_t getxattr(const char* path, const char* name, void* value,
                               size_t size) noexcept {
  return posix::forward<ssize_t>(__NR_getxattr, path, name, value, size);
}

BOBBIN_EXPORT ssize_t lgetxattr(const char* path, const char* name, void* value,
                                size_t size) noexcept {
  return posix::forward<ssize_t>(__NR_lgetxattr, path, name, value, size);
}

BOBBIN_EXPORT ssize_t fgetxattr(int fd, const char* name, void* value, size_t size) noexcept {
  return posix::forward<ssize_t>(__NR_fgetxattr, fd, name, value, size);
}

BOBBIN_EXPORT int setxattr(const char* path, const char* name, const void* value, size_t size,
                           int flags) noexcept {
  return posix::forward(__NR_setxattr, path, name, value, size, flags);
}

BOBBIN_EXPORT int lsetxattr(const char* path, const char* name, const void* value, size_t size,
                            int flags) noexcept {
  return posix::forward(__NR_lsetxattr, path, name, value, size, flags);
}

BOBBIN_EXPORT int fsetxattr(int fd, const char* name, const void* value, size_t size,
                            int flags) noexcept {
  return posix::forward(__NR_fsetxattr, fd, name, value, size, flags);
}

BOBBIN_EXPORT ssize_t listxattr(const char* path, char* names, size_t size) noexcept {
  return posix::forward<ssize_t>(__NR_listxattr, path, names, size);
}

BOBBIN_EXPORT ssize_t llistxattr(const char* path, char* names, size_t size) noexcept {
  return posix::forward<ssize_t>(__NR_llistxattr, path, names, size);
}

BOBBIN_EXPORT ssize_t flistxattr(int fd, char* names, size_t size) noexcept {
  return posix::forward<ssize_t>(__NR_flistxattr, fd, names, size);
}

BOBBIN_EXPORT int removexattr(const char* path, const char* name) noexcept {
  return posix::forward(__NR_removexattr, path, name);
}

BOBBIN_EXPORT int lremovexattr(const char* path, const char* name) noexcept {
  return posix::forward(__NR_lremovexattr, path, name);
}

BOBBIN_EXPORT int fremovexattr(int fd, const char* name) noexcept {
  return posix::forward(__NR_fremovexattr, fd, name);
}
