// Making, renaming and removing names in the file system. Newer targets have only the calls that
// start from a directory descriptor, so every target uses those.

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <utility>

#include "rt/libc/posix/exports.h"

namespace {

int make_node(int directory, const char* path, mode_t mode, dev_t device) {
  if (!std::in_range<unsigned>(device)) return kernel::fail(EINVAL);
  return posix::forward(__NR_mknodat, directory, path, mode, static_cast<unsigned>(device));
}

}  // namespace

BOBBIN_EXPORT int mkdir(const char* path, mode_t mode) noexcept {
  return posix::forward(__NR_mkdirat, AT_FDCWD, path, mode);
}

BOBBIN_EXPORT int mkdirat(int directory, const char* path, mode_t mode) noexcept {
  return posix::forward(__NR_mkdirat, directory, path, mode);
}

BOBBIN_EXPORT int mknod(const char* path, mode_t mode, dev_t device) noexcept {
  return make_node(AT_FDCWD, path, mode, device);
}

BOBBIN_EXPORT int mknodat(int directory, const char* path, mode_t mode, dev_t device) noexcept {
  return make_node(directory, path, mode, device);
}

BOBBIN_EXPORT int mkfifo(const char* path, mode_t mode) noexcept {
  return make_node(AT_FDCWD, path, mode | S_IFIFO, 0);
}

BOBBIN_EXPORT int mkfifoat(int directory, const char* path, mode_t mode) noexcept {
  return make_node(directory, path, mode | S_IFIFO, 0);
}

BOBBIN_EXPORT int link(const char* from, const char* to) noexcept {
  return posix::forward(__NR_linkat, AT_FDCWD, from, AT_FDCWD, to, 0);
}

BOBBIN_EXPORT int linkat(int from_directory, const char* from, int to_directory, const char* to,
                         int flags) noexcept {
  return posix::forward(__NR_linkat, from_directory, from, to_directory, to, flags);
}

BOBBIN_EXPORT int symlink(const char* target, const char* path) noexcept {
  return posix::forward(__NR_symlinkat, target, AT_FDCWD, path);
}

BOBBIN_EXPORT int symlinkat(const char* target, int directory, const char* path) noexcept {
  return posix::forward(__NR_symlinkat, target, directory, path);
}

BOBBIN_EXPORT int rename(const char* from, const char* to) noexcept {
  return posix::forward(__NR_renameat2, AT_FDCWD, from, AT_FDCWD, to, 0);
}

BOBBIN_EXPORT int renameat(int from_directory, const char* from, int to_directory,
                           const char* to) noexcept {
  return posix::forward(__NR_renameat2, from_directory, from, to_directory, to, 0);
}

BOBBIN_EXPORT int renameat2(int from_directory, const char* from, int to_directory, const char* to,
                            unsigned flags) noexcept {
  return posix::forward(__NR_renameat2, from_directory, from, to_directory, to, flags);
}

BOBBIN_EXPORT int unlink(const char* path) noexcept {
  return posix::forward(__NR_unlinkat, AT_FDCWD, path, 0);
}

BOBBIN_EXPORT int unlinkat(int directory, const char* path, int flags) noexcept {
  return posix::forward(__NR_unlinkat, directory, path, flags);
}

BOBBIN_EXPORT int rmdir(const char* path) noexcept {
  return posix::forward(__NR_unlinkat, AT_FDCWD, path, AT_REMOVEDIR);
}

BOBBIN_EXPORT int remove(const char* path) noexcept {
  const kernel::Result result = kernel::call(__NR_unlinkat, AT_FDCWD, path, 0);
  if (result.error() != EISDIR) return kernel::report(result);
  return posix::forward(__NR_unlinkat, AT_FDCWD, path, AT_REMOVEDIR);
}
