// Setting a file's access and modification times, in three generations of units.

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <utime.h>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/times.h"

namespace {

// Null times mean "now", and a null path means the descriptor itself.
template <class Time>
int set_times(int directory, const char* path, const Time* times, int flags) {
  kernel::Timespec wide[2]{};
  if (times != nullptr) {
    wide[0] = posix::widen(times[0]);
    wide[1] = posix::widen(times[1]);
  }
  return posix::forward(BOBBIN_TIME_CALL(utimensat), directory, path,
                        times != nullptr ? wide : nullptr, flags);
}

}  // namespace

BOBBIN_EXPORT int utimensat(int directory, const char* path, const timespec times[2],
                            int flags) noexcept {
  return set_times(directory, path, times, flags);
}

BOBBIN_EXPORT int futimens(int fd, const timespec times[2]) noexcept {
  return fd < 0 ? kernel::fail(EBADF) : set_times(fd, nullptr, times, 0);
}

BOBBIN_EXPORT int utimes(const char* path, const timeval times[2]) noexcept {
  return set_times(AT_FDCWD, path, times, 0);
}

BOBBIN_EXPORT int lutimes(const char* path, const timeval times[2]) noexcept {
  return set_times(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW);
}

BOBBIN_EXPORT int futimes(int fd, const timeval times[2]) noexcept {
  return fd < 0 ? kernel::fail(EBADF) : set_times(fd, nullptr, times, 0);
}

BOBBIN_EXPORT int futimesat(int directory, const char* path, const timeval times[2]) noexcept {
  return set_times(directory, path, times, 0);
}

BOBBIN_EXPORT int utime(const char* path, const utimbuf* times) noexcept {
  if (times == nullptr) return set_times<timespec>(AT_FDCWD, path, nullptr, 0);
  const timespec both[2] = {{times->actime, 0}, {times->modtime, 0}};
  return set_times(AT_FDCWD, path, both, 0);
}
