// Opening a file.

#include <fcntl.h>

#include <cstdarg>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/large_files.h"
#include "rt/libc/posix/own_path.h"

namespace {

int open_file(int directory, const char* path, int flags, mode_t mode) {
  if ((flags & O_NOFOLLOW) == 0) path = posix::redirect_exe_link(path);
  return posix::forward_blocking(__NR_openat, directory, path, flags | posix::kSizeFlag, mode);
}

// The mode is passed only with flags that create a file.
mode_t mode_argument(int flags, va_list rest) {
  return __OPEN_NEEDS_MODE(flags) ? va_arg(rest, mode_t) : 0;
}

}  // namespace

BOBBIN_EXPORT int open(const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = mode_argument(flags, rest);
  va_end(rest);
  return open_file(AT_FDCWD, path, flags, mode);
}

BOBBIN_EXPORT int openat(int directory, const char* path, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = mode_argument(flags, rest);
  va_end(rest);
  return open_file(directory, path, flags, mode);
}

BOBBIN_EXPORT int creat(const char* path, mode_t mode) {
  return open_file(AT_FDCWD, path, O_CREAT | O_WRONLY | O_TRUNC, mode);
}
