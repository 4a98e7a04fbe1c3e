// Waiting for descriptors, with a timeout that holds a time_t.

#include <poll.h>
#include <sys/epoll.h>
#include <sys/select.h>

#include <algorithm>
#include <limits>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/signals.h"
#include "rt/libc/posix/times.h"

BOBBIN_EXPORT int ppoll(pollfd* fds, nfds_t count, const timespec* timeout,
                        const sigset_t* blocked) {
  kernel::Timespec room{};
  return posix::forward_blocking(BOBBIN_TIME_CALL(ppoll), fds, count,
                                 posix::widen_timeout(timeout, room),
                                 posix::ProgramMask(blocked).get(), posix::kMaskSize);
}

BOBBIN_EXPORT int epoll_pwait2(int set, epoll_event* events, int count, const timespec* timeout,
                               const sigset_t* blocked) {
  kernel::Timespec room{};
  return posix::forward_blocking(__NR_epoll_pwait2, set, events, count,
                                 posix::widen_timeout(timeout, room),
                                 posix::ProgramMask(blocked).get(), posix::kMaskSize);
}

BOBBIN_EXPORT int pselect(int count, fd_set* readable, fd_set* writable, fd_set* exceptional,
                          const timespec* timeout, const sigset_t* blocked) {
  const posix::ProgramMask mask(blocked);
  // There is no seventh argument, so the mask and its size share the sixth.
  const struct {
    const void* mask;
    std::size_t size;
  } sixth{mask.get(), posix::kMaskSize};
  kernel::Timespec room{};
  return posix::forward_blocking(BOBBIN_TIME_CALL(pselect6), count, readable, writable, exceptional,
                                 posix::widen_timeout(timeout, room), &sixth);
}

// On Linux, select accepts a second or more of microseconds, and reports the time left.
BOBBIN_EXPORT int select(int count, fd_set* readable, fd_set* writable, fd_set* exceptional,
                         timeval* timeout) {
  kernel::Timespec left{};
  if (timeout != nullptr) {
    if (timeout->tv_sec < 0 || timeout->tv_usec < 0) return kernel::fail(EINVAL);
    const time_t carry = timeout->tv_usec / 1'000'000;
    left = {std::min(timeout->tv_sec, std::numeric_limits<time_t>::max() - carry) + carry,
            timeout->tv_usec % 1'000'000 * 1000};
  }
  const int ready =
      posix::forward_blocking(BOBBIN_TIME_CALL(pselect6), count, readable, writable, exceptional,
                              timeout != nullptr ? &left : nullptr, nullptr);
  if (timeout != nullptr) posix::narrow(left, *timeout);
  return ready;
}
