// Terminals by name, and pseudo-terminals.

#include <fcntl.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "rt/base/text.h"
#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/files.h"
#include "rt/libc/posix/system_limits.h"

namespace {

// The `_r` forms return an error number and set errno too.
int fail_with(int error) {
  kernel::fail(error);
  return error;
}

int give_name(std::string_view name, char* buffer, size_t size) {
  if (name.size() >= size) return fail_with(ERANGE);
  __builtin_memcpy(buffer, name.data(), name.size());
  buffer[name.size()] = '\0';
  return 0;
}

// Only the master side of a pseudo-terminal knows these requests.
int ask_master(int fd, unsigned long request) {
  int word = 0;
  const int error = kernel::call(__NR_ioctl, fd, request, &word).error();
  return error == 0 ? 0 : kernel::fail(error == ENOTTY ? EINVAL : error);
}

}  // namespace

BOBBIN_EXPORT int ttyname_r(int fd, char* buffer, size_t size) noexcept {
  if (isatty(fd) == 0) return kernel::error_number;
  char name[PATH_MAX];
  const long length = posix::forward<long>(__NR_readlinkat, AT_FDCWD,
                                           posix::descriptor_path(fd).c_str(), name, sizeof name);
  if (length < 0) return kernel::error_number;
  return give_name({name, static_cast<size_t>(length)}, buffer, size);
}

BOBBIN_EXPORT char* ttyname(int fd) noexcept {
  static char name[2 * TTY_NAME_MAX];
  return ttyname_r(fd, name, sizeof name) == 0 ? name : nullptr;
}

BOBBIN_EXPORT char* ctermid(char* buffer) noexcept {
  static char name[L_ctermid];
  if (buffer == nullptr) buffer = name;
  give_name("/dev/tty", buffer, L_ctermid);
  return buffer;
}

BOBBIN_EXPORT int posix_openpt(int flags) {
  return posix::forward_blocking(__NR_openat, AT_FDCWD, "/dev/ptmx", flags, 0);
}

// The kernel has already given the other side its owner and mode.
BOBBIN_EXPORT int grantpt(int fd) noexcept { return ask_master(fd, TIOCGPTN); }

BOBBIN_EXPORT int unlockpt(int fd) noexcept { return ask_master(fd, TIOCSPTLCK); }

BOBBIN_EXPORT int ptsname_r(int fd, char* buffer, size_t size) noexcept {
  unsigned number = 0;
  if (posix::forward(__NR_ioctl, fd, TIOCGPTN, &number) < 0) return kernel::error_number;
  return give_name(bobbin::Text<TTY_NAME_MAX>().add("/dev/pts/", number).view(), buffer, size);
}

BOBBIN_EXPORT char* ptsname(int fd) noexcept {
  static char name[TTY_NAME_MAX];
  return ptsname_r(fd, name, sizeof name) == 0 ? name : nullptr;
}

BOBBIN_EXPORT int openpty(int* master, int* slave, char* name, const termios* settings,
                          const winsize* size) noexcept {
  const int outer = posix::forward(__NR_openat, AT_FDCWD, "/dev/ptmx", O_RDWR | O_NOCTTY, 0);
  if (outer < 0) return -1;
  const int inner =
      unlockpt(outer) < 0 ? -1 : posix::forward(__NR_ioctl, outer, TIOCGPTPEER, O_RDWR | O_NOCTTY);
  if (inner < 0) {
    kernel::call(__NR_close, outer);
    return -1;
  }
  if (name != nullptr) ptsname_r(outer, name, TTY_NAME_MAX);
  if (settings != nullptr) tcsetattr(inner, TCSAFLUSH, settings);
  if (size != nullptr) kernel::call(__NR_ioctl, inner, TIOCSWINSZ, size);
  *master = outer;
  *slave = inner;
  return 0;
}
