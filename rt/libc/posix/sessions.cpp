// Moving a process into a session of its own: without a terminal, or with a new one.

#include <fcntl.h>
#include <pty.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <utmp.h>

#include "rt/libc/posix/exports.h"

namespace {

void make_standard(int fd) {
  for (int standard = STDIN_FILENO; standard <= STDERR_FILENO; ++standard) dup2(fd, standard);
  if (fd > STDERR_FILENO) kernel::call(__NR_close, fd);
}

}  // namespace

BOBBIN_EXPORT int daemon(int keep_directory, int keep_descriptors) noexcept {
  const pid_t child = fork();
  if (child > 0) _exit(0);
  if (child < 0 || setsid() < 0) return -1;
  if (keep_directory == 0) kernel::call(__NR_chdir, "/");
  if (keep_descriptors != 0) return 0;
  const int null = posix::forward(__NR_openat, AT_FDCWD, "/dev/null", O_RDWR, 0);
  if (null < 0) return -1;
  make_standard(null);
  return 0;
}

BOBBIN_EXPORT int login_tty(int terminal) noexcept {
  setsid();
  if (posix::forward(__NR_ioctl, terminal, TIOCSCTTY, 0) < 0) return -1;
  make_standard(terminal);
  return 0;
}

BOBBIN_EXPORT int forkpty(int* master, char* name, const termios* settings,
                          const winsize* size) noexcept {
  int outer = -1;
  int inner = -1;
  if (openpty(&outer, &inner, name, settings, size) < 0) return -1;
  const pid_t child = fork();
  if (child <= 0) kernel::call(__NR_close, outer);
  if (child != 0) kernel::call(__NR_close, inner);
  if (child == 0 && login_tty(inner) < 0) _exit(1);
  if (child > 0) *master = outer;
  return child;
}
