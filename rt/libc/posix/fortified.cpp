// With _FORTIFY_SOURCE, the headers pass these the real size of the buffer as `room`, wherever the
// compiler knows it and cannot prove the call safe.

#include <fcntl.h>
#include <poll.h>
#include <sys/select.h>
#include <unistd.h>

#include <cstdlib>

#include "rt/kernel/fatal.h"
#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/system_limits.h"
#include "rt/libc/string/fortify.h"

using bobbin::string::check_room;

namespace {

// These forms of open were called without a mode.
int checked_flags(int flags) {
  if (__OPEN_NEEDS_MODE(flags)) kernel::fatal("open with O_CREAT or O_TMPFILE needs a mode");
  return flags;
}

}  // namespace

BOBBIN_EXPORT int __open_2(const char* path, int flags) { return open(path, checked_flags(flags)); }

BOBBIN_EXPORT int __open64_2(const char* path, int flags) {
  return open64(path, checked_flags(flags));
}

BOBBIN_EXPORT int __openat_2(int directory, const char* path, int flags) {
  return openat(directory, path, checked_flags(flags));
}

BOBBIN_EXPORT int __openat64_2(int directory, const char* path, int flags) {
  return openat64(directory, path, checked_flags(flags));
}

BOBBIN_EXPORT ssize_t __read_chk(int fd, void* buffer, size_t size, size_t room) {
  return read(fd, buffer, check_room(size, room));
}

BOBBIN_EXPORT ssize_t __pread_chk(int fd, void* buffer, size_t size, off_t offset, size_t room) {
  return pread(fd, buffer, check_room(size, room), offset);
}

BOBBIN_EXPORT ssize_t __pread64_chk(int fd, void* buffer, size_t size, off64_t offset,
                                    size_t room) {
  return pread64(fd, buffer, check_room(size, room), offset);
}

BOBBIN_EXPORT ssize_t __readlink_chk(const char* path, char* buffer, size_t size, size_t room) {
  return readlink(path, buffer, check_room(size, room));
}

BOBBIN_EXPORT ssize_t __readlinkat_chk(int directory, const char* path, char* buffer, size_t size,
                                       size_t room) {
  return readlinkat(directory, path, buffer, check_room(size, room));
}

BOBBIN_EXPORT char* __getcwd_chk(char* buffer, size_t size, size_t room) {
  return getcwd(buffer, check_room(size, room));
}

BOBBIN_EXPORT char* __realpath_chk(const char* path, char* buffer, size_t room) {
  check_room(PATH_MAX, room);
  return realpath(path, buffer);
}

BOBBIN_EXPORT int __poll_chk(pollfd* fds, nfds_t count, int milliseconds, size_t room) {
  return poll(fds, check_room(count, room / sizeof *fds), milliseconds);
}

BOBBIN_EXPORT int __ppoll_chk(pollfd* fds, nfds_t count, const timespec* timeout,
                              const sigset_t* blocked, size_t room) {
  return ppoll(fds, check_room(count, room / sizeof *fds), timeout, blocked);
}

// FD_SET and its kin ask which word of an fd_set holds a descriptor.
BOBBIN_EXPORT long __fdelt_chk(long fd) {
  return static_cast<long>(check_room(static_cast<size_t>(fd), FD_SETSIZE - 1)) / NFDBITS;
}

BOBBIN_ALIAS(__fdelt_warn, __fdelt_chk);

BOBBIN_EXPORT size_t __confstr_chk(int name, char* buffer, size_t size, size_t room) {
  return confstr(name, buffer, check_room(size, room));
}

BOBBIN_EXPORT int __getgroups_chk(int count, gid_t* groups, size_t room) {
  if (count > 0) check_room(static_cast<size_t>(count), room / sizeof *groups);
  return getgroups(count, groups);
}

BOBBIN_EXPORT int __gethostname_chk(char* name, size_t size, size_t room) {
  return gethostname(name, check_room(size, room));
}

BOBBIN_EXPORT int __ttyname_r_chk(int fd, char* buffer, size_t size, size_t room) {
  return ttyname_r(fd, buffer, check_room(size, room));
}

BOBBIN_EXPORT int __ptsname_r_chk(int fd, char* buffer, size_t size, size_t room) {
  return ptsname_r(fd, buffer, check_room(size, room));
}
