// The working directory and symbolic links.

#include "rt/libc/posix/paths.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/own_path.h"
#include "rt/libc/posix/system_limits.h"

namespace bobbin::posix {

kernel::Result read_link(int directory, const char* path, char* buffer, std::size_t size) {
  const char* target = redirect_exe_link(path);
  if (target == path || size == 0) {
    return kernel::call(__NR_readlinkat, directory, path, buffer, size);
  }
  const std::size_t length = std::min(__builtin_strlen(target), size);
  __builtin_memcpy(buffer, target, length);
  return kernel::Result(static_cast<long>(length));
}

int working_directory(char* buffer, std::size_t size) {
  if (const int error = kernel::call(__NR_getcwd, buffer, size).error()) return error;
  // The kernel says "(unreachable)/..." of a directory outside the process's root.
  return buffer[0] == '/' ? 0 : ENOENT;
}

char* copy_to_heap(const char* text) {
  const std::size_t size = __builtin_strlen(text) + 1;
  void* copy = malloc(size);
  return copy != nullptr ? static_cast<char*>(__builtin_memcpy(copy, text, size)) : nullptr;
}

}  // namespace bobbin::posix

BOBBIN_EXPORT ssize_t readlink(const char* path, char* buffer, size_t size) noexcept {
  return kernel::report<ssize_t>(posix::read_link(AT_FDCWD, path, buffer, size));
}

BOBBIN_EXPORT ssize_t readlinkat(int directory, const char* path, char* buffer,
                                 size_t size) noexcept {
  return kernel::report<ssize_t>(posix::read_link(directory, path, buffer, size));
}

BOBBIN_EXPORT int chdir(const char* path) noexcept { return posix::forward(__NR_chdir, path); }

BOBBIN_EXPORT int fchdir(int fd) noexcept { return posix::forward(__NR_fchdir, fd); }

BOBBIN_EXPORT int chroot(const char* path) noexcept { return posix::forward(__NR_chroot, path); }

// A null buffer asks for one from malloc: of `size` bytes, or as many as it takes if that is 0.
BOBBIN_EXPORT char* getcwd(char* buffer, size_t size) noexcept {
  if (size == 0) {
    if (buffer != nullptr) return posix::fail_null(EINVAL);
    char path[PATH_MAX];
    const int error = posix::working_directory(path, sizeof path);
    return error == 0 ? posix::copy_to_heap(path) : posix::fail_null(error);
  }
  char* path = buffer != nullptr ? buffer : static_cast<char*>(malloc(size));
  if (path == nullptr) return nullptr;
  const int error = posix::working_directory(path, size);
  if (error == 0) return path;
  if (buffer == nullptr) free(path);
  return posix::fail_null(error);
}

// Prefers $PWD, which keeps the links that the user walked through, as long as it is true.
BOBBIN_EXPORT char* get_current_dir_name() noexcept {
  const char* claimed = getenv("PWD");
  struct stat64 there{};
  struct stat64 here{};
  if (claimed != nullptr && stat64(claimed, &there) == 0 && stat64(".", &here) == 0 &&
      there.st_dev == here.st_dev && there.st_ino == here.st_ino) {
    return posix::copy_to_heap(claimed);
  }
  return getcwd(nullptr, 0);
}
