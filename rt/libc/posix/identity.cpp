// Who the process is: its ids, its group and session, and the user it runs as.

#include <unistd.h>

#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT pid_t getpid() noexcept { return posix::forward(__NR_getpid); }

BOBBIN_EXPORT pid_t getppid() noexcept { return posix::forward(__NR_getppid); }

BOBBIN_EXPORT pid_t getpgid(pid_t pid) noexcept { return posix::forward(__NR_getpgid, pid); }

BOBBIN_EXPORT pid_t getpgrp() noexcept { return posix::forward(__NR_getpgid, 0); }

BOBBIN_EXPORT int setpgid(pid_t pid, pid_t group) noexcept {
  return posix::forward(__NR_setpgid, pid, group);
}

BOBBIN_EXPORT int setpgrp() noexcept { return posix::forward(__NR_setpgid, 0, 0); }

BOBBIN_EXPORT pid_t getsid(pid_t pid) noexcept { return posix::forward(__NR_getsid, pid); }

BOBBIN_EXPORT pid_t setsid() noexcept { return posix::forward(__NR_setsid); }

BOBBIN_EXPORT uid_t getuid() noexcept { return posix::forward<uid_t>(BOBBIN_ID_CALL(getuid)); }

BOBBIN_EXPORT uid_t geteuid() noexcept { return posix::forward<uid_t>(BOBBIN_ID_CALL(geteuid)); }

BOBBIN_EXPORT gid_t getgid() noexcept { return posix::forward<gid_t>(BOBBIN_ID_CALL(getgid)); }

BOBBIN_EXPORT gid_t getegid() noexcept { return posix::forward<gid_t>(BOBBIN_ID_CALL(getegid)); }

BOBBIN_EXPORT int getresuid(uid_t* real, uid_t* effective, uid_t* saved) noexcept {
  return posix::forward(BOBBIN_ID_CALL(getresuid), real, effective, saved);
}

BOBBIN_EXPORT int getresgid(gid_t* real, gid_t* effective, gid_t* saved) noexcept {
  return posix::forward(BOBBIN_ID_CALL(getresgid), real, effective, saved);
}

BOBBIN_EXPORT int getgroups(int count, gid_t groups[]) noexcept {
  return posix::forward(BOBBIN_ID_CALL(getgroups), count, groups);
}
