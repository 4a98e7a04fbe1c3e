// Resource limits. The kernel's are always 64 bits wide; one too large for the program's rlim_t
// reads as "no limit".

#include <sys/resource.h>

#include <algorithm>

#include "rt/libc/posix/exports.h"

namespace {

rlim64_t widen(rlim_t limit) { return limit == RLIM_INFINITY ? RLIM64_INFINITY : limit; }

rlim_t narrow(rlim64_t limit) {
  return static_cast<rlim_t>(std::min<rlim64_t>(limit, RLIM_INFINITY));
}

int exchange_limit(pid_t pid, int resource, const rlimit* wanted, rlimit* previous) {
  rlimit64 in{};
  rlimit64 out{};
  if (wanted != nullptr) in = {widen(wanted->rlim_cur), widen(wanted->rlim_max)};
  if (posix::forward(__NR_prlimit64, pid, resource, wanted != nullptr ? &in : nullptr, &out) < 0) {
    return -1;
  }
  if (previous != nullptr) *previous = {narrow(out.rlim_cur), narrow(out.rlim_max)};
  return 0;
}

}  // namespace

BOBBIN_EXPORT int getrlimit(__rlimit_resource_t resource, rlimit* limit) noexcept {
  return exchange_limit(0, resource, nullptr, limit);
}

BOBBIN_EXPORT int setrlimit(__rlimit_resource_t resource, const rlimit* limit) noexcept {
  return exchange_limit(0, resource, limit, nullptr);
}

BOBBIN_EXPORT int prlimit(pid_t pid, __rlimit_resource resource, const rlimit* wanted,
                          rlimit* previous) noexcept {
  return exchange_limit(pid, resource, wanted, previous);
}
