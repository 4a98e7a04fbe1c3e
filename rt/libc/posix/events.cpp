// Waiting for descriptors, and the descriptors that stand for events.

#include <poll.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/signals.h"
#include "rt/libc/posix/times.h"

BOBBIN_EXPORT int poll(pollfd* fds, nfds_t count, int milliseconds) {
  kernel::Timespec timeout{milliseconds / 1000, std::int64_t{milliseconds % 1000} * 1'000'000};
  return posix::forward_blocking(BOBBIN_TIME_CALL(ppoll), fds, count,
                                 milliseconds < 0 ? nullptr : &timeout, nullptr, 0);
}

BOBBIN_EXPORT int epoll_create(int size) noexcept {
  return size > 0 ? posix::forward(__NR_epoll_create1, 0) : kernel::fail(EINVAL);
}

BOBBIN_EXPORT int epoll_create1(int flags) noexcept {
  return posix::forward(__NR_epoll_create1, flags);
}

BOBBIN_EXPORT int epoll_ctl(int set, int operation, int fd, epoll_event* event) noexcept {
  return posix::forward(__NR_epoll_ctl, set, operation, fd, event);
}

BOBBIN_EXPORT int epoll_wait(int set, epoll_event* events, int count, int milliseconds) {
  return posix::forward_blocking(__NR_epoll_pwait, set, events, count, milliseconds, nullptr, 0);
}

BOBBIN_EXPORT int epoll_pwait(int set, epoll_event* events, int count, int milliseconds,
                              const sigset_t* blocked) {
  return posix::forward_blocking(__NR_epoll_pwait, set, events, count, milliseconds,
                                 posix::ProgramMask(blocked).get(), posix::kMaskSize);
}

BOBBIN_EXPORT int eventfd(unsigned count, int flags) noexcept {
  return posix::forward(__NR_eventfd2, count, flags);
}

BOBBIN_EXPORT int eventfd_read(int fd, eventfd_t* count) {
  return posix::forward_blocking(__NR_read, fd, count, sizeof *count) == sizeof *count ? 0 : -1;
}

BOBBIN_EXPORT int eventfd_write(int fd, eventfd_t count) {
  return posix::forward_blocking(__NR_write, fd, &count, sizeof count) == sizeof count ? 0 : -1;
}

BOBBIN_EXPORT int signalfd(int fd, const sigset_t* wanted, int flags) noexcept {
  return posix::forward(__NR_signalfd4, fd, posix::ProgramMask(wanted).get(), posix::kMaskSize,
                        flags);
}

BOBBIN_EXPORT int timerfd_create(clockid_t clock, int flags) noexcept {
  return posix::forward(__NR_timerfd_create, clock, flags);
}

BOBBIN_EXPORT int inotify_init() noexcept { return posix::forward(__NR_inotify_init1, 0); }

BOBBIN_EXPORT int inotify_init1(int flags) noexcept {
  return posix::forward(__NR_inotify_init1, flags);
}

BOBBIN_EXPORT int inotify_add_watch(int fd, const char* path, uint32_t events) noexcept {
  return posix::forward(__NR_inotify_add_watch, fd, path, events);
}

BOBBIN_EXPORT int inotify_rm_watch(int fd, int watch) noexcept {
  return posix::forward(__NR_inotify_rm_watch, fd, watch);
}
