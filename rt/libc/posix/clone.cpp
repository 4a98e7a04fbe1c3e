// Linux's own ways to start a task. Neither runs fork handlers or makes a thread of the runtime.

#include <sched.h>

#include <cstdarg>
#include <cstdint>

#include "rt/libc/posix/exports.h"

// The child of vfork runs on its parent's stack, and overwrites whatever vfork itself kept there.
// So vfork is a few instructions in each port that keep nothing there, and then come here.
extern "C" [[gnu::visibility("hidden")]] int bobbin_finish_vfork(long result) {
  return kernel::report(kernel::Result(result));
}

BOBBIN_EXPORT int clone(int (*entry)(void*), void* stack, int flags, void* argument, ...) noexcept {
  constexpr std::uintptr_t kStackAlignment = 16;
  const std::uintptr_t top = reinterpret_cast<std::uintptr_t>(stack) & -kStackAlignment;
  if (entry == nullptr || top == 0) return kernel::fail(EINVAL);
  va_list rest;
  va_start(rest, argument);
  void* parent_tid = va_arg(rest, void*);
  void* tls = va_arg(rest, void*);
  void* child_tid = va_arg(rest, void*);
  va_end(rest);
  if ((flags & CLONE_SETTLS) != 0) tls = arch::requested_thread_pointer(tls);
  const auto wide_flags = static_cast<long>(static_cast<unsigned>(flags));
  return kernel::report(kernel::Result(arch::bobbin_clone(
      entry, reinterpret_cast<void*>(top), wide_flags, argument, parent_tid, tls, child_tid)));
}

BOBBIN_EXPORT int unshare(int flags) noexcept { return posix::forward(__NR_unshare, flags); }

BOBBIN_EXPORT int setns(int fd, int kind) noexcept { return posix::forward(__NR_setns, fd, kind); }
