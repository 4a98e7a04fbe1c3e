// The resources that a process, or a child that has ended, has used.

#include <sys/resource.h>
#include <sys/wait.h>

#include <cstddef>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/times.h"

namespace {

struct KernelUsage {
  posix::WordTime user;
  posix::WordTime system;
  long counts[14];
};

void report(const KernelUsage& from, rusage& to) {
  static_assert(sizeof to - offsetof(rusage, ru_maxrss) == sizeof from.counts);
  to.ru_utime = posix::to_timeval(from.user);
  to.ru_stime = posix::to_timeval(from.system);
  __builtin_memcpy(reinterpret_cast<char*>(&to) + offsetof(rusage, ru_maxrss), from.counts,
                   sizeof from.counts);
}

pid_t wait_and_report(pid_t pid, int* status, int options, rusage* usage) {
  KernelUsage used{};
  const pid_t child = posix::forward_blocking(__NR_wait4, pid, status, options, &used);
  if (child > 0 && usage != nullptr) report(used, *usage);
  return child;
}

}  // namespace

BOBBIN_EXPORT int getrusage(__rusage_who_t who, rusage* usage) noexcept {
  KernelUsage used{};
  if (posix::forward(__NR_getrusage, who, &used) < 0) return -1;
  report(used, *usage);
  return 0;
}

BOBBIN_EXPORT pid_t wait3(int* status, int options, rusage* usage) noexcept {
  return wait_and_report(-1, status, options, usage);
}

BOBBIN_EXPORT pid_t wait4(pid_t pid, int* status, int options, rusage* usage) noexcept {
  return wait_and_report(pid, status, options, usage);
}
