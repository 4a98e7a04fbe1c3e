// The system's limits and options. -1 without errno means "no limit" or "not provided", and Bobbin
// says that of the options it leaves out.

#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <string_view>

#include "rt/kernel/auxv.h"
#include "rt/kernel/memory.h"
#include "rt/libc/posix/exec.h"
#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/limits.h"
#include "rt/libc/posix/machine.h"
#include "rt/libc/posix/system_limits.h"
#include "rt/thread/key_table.h"

namespace {

struct Fixed {
  int name;
  int value;
};

// clang-format off
constexpr Fixed kFixed[] = {
    {_SC_VERSION, _POSIX_VERSION}, {_SC_2_VERSION, _POSIX2_VERSION},
    {_SC_XOPEN_VERSION, _XOPEN_VERSION}, {_SC_XOPEN_UNIX, 1},
    {_SC_JOB_CONTROL, 1}, {_SC_SAVED_IDS, 1}, {_SC_SHELL, 1},
    {_SC_NGROUPS_MAX, NGROUPS_MAX}, {_SC_STREAM_MAX, 16}, {_SC_IOV_MAX, IOV_MAX},
    {_SC_LINE_MAX, LINE_MAX}, {_SC_HOST_NAME_MAX, HOST_NAME_MAX}, {_SC_TTY_NAME_MAX, TTY_NAME_MAX},
    {_SC_LOGIN_NAME_MAX, LOGIN_NAME_MAX}, {_SC_RTSIG_MAX, RTSIG_MAX},
    {_SC_SEM_VALUE_MAX, SEM_VALUE_MAX}, {_SC_DELAYTIMER_MAX, DELAYTIMER_MAX},
    {_SC_ATEXIT_MAX, INT_MAX}, {_SC_NZERO, NZERO}, {_SC_CHAR_BIT, CHAR_BIT},
    {_SC_WORD_BIT, WORD_BIT}, {_SC_LONG_BIT, LONG_BIT}, {_SC_RE_DUP_MAX, RE_DUP_MAX},
    {_SC_GETPW_R_SIZE_MAX, 1024}, {_SC_GETGR_R_SIZE_MAX, 1024},
    {_SC_THREAD_DESTRUCTOR_ITERATIONS, PTHREAD_DESTRUCTOR_ITERATIONS},
    {_SC_THREAD_KEYS_MAX, bobbin::thread::KeyTable::kCapacity}, {_SC_THREAD_STACK_MIN, arch::kMinimumStack},
};

constexpr short kProvidedOptions[] = {
    _SC_ADVISORY_INFO, _SC_BARRIERS, _SC_CLOCK_SELECTION, _SC_CPUTIME, _SC_FSYNC, _SC_MAPPED_FILES,
    _SC_MEMLOCK, _SC_MEMLOCK_RANGE, _SC_MEMORY_PROTECTION, _SC_MONOTONIC_CLOCK,
    _SC_PRIORITY_SCHEDULING, _SC_READER_WRITER_LOCKS, _SC_REALTIME_SIGNALS, _SC_SEMAPHORES,
    _SC_SHARED_MEMORY_OBJECTS, _SC_SPAWN, _SC_SPIN_LOCKS, _SC_SYNCHRONIZED_IO, _SC_THREADS,
    _SC_THREAD_ATTR_STACKADDR, _SC_THREAD_ATTR_STACKSIZE, _SC_THREAD_CPUTIME,
    _SC_THREAD_PRIORITY_SCHEDULING, _SC_THREAD_PROCESS_SHARED, _SC_THREAD_SAFE_FUNCTIONS,
    _SC_TIMEOUTS, _SC_TIMERS, _SC_2_C_BIND,
};
// clang-format on

long limit_on(int resource) {
  const rlim64_t limit = posix::current_limit(resource);
  return limit > LONG_MAX ? -1 : static_cast<long>(limit);
}

// The kernel allows a quarter of the stack limit, within these bounds.
long largest_arguments() {
  return static_cast<long>(
      std::clamp<rlim64_t>(posix::current_limit(RLIMIT_STACK) / 4, 128 << 10, 6 << 20));
}

// Where the kernel does not say, a size that holds a signal frame on every target.
long smallest_signal_stack() {
  const auto size = static_cast<long>(kernel::auxiliary(AT_MINSIGSTKSZ));
  return size != 0 ? std::max(size, 2048L) : 8192;
}

long look_up(int name) {
  if (name >= _SC_LEVEL1_ICACHE_SIZE && name <= _SC_LEVEL4_CACHE_LINESIZE) {
    return posix::cache_fact(name);
  }
  for (const Fixed& fixed : kFixed) {
    if (fixed.name == name) return fixed.value;
  }
  for (const short option : kProvidedOptions) {
    if (option == name) return _POSIX_VERSION;
  }
  const bool has_a_name =
      (name >= 0 && name < _SC_LEVEL1_ICACHE_SIZE) || (name >= _SC_IPV6 && name <= _SC_SIGSTKSZ);
  return has_a_name ? -1 : kernel::fail(EINVAL);
}

}  // namespace

BOBBIN_EXPORT long sysconf(int name) noexcept {
  switch (name) {
    case _SC_PAGESIZE:
      return static_cast<long>(kernel::page_size);
    case _SC_CLK_TCK:
      return static_cast<long>(kernel::auxiliary(AT_CLKTCK));
    case _SC_NPROCESSORS_ONLN:
      return posix::processors_online();
    case _SC_NPROCESSORS_CONF:
      return posix::processors_configured();
    case _SC_PHYS_PAGES:
      return posix::physical_pages();
    case _SC_AVPHYS_PAGES:
      return posix::free_pages();
    case _SC_ARG_MAX:
      return largest_arguments();
    case _SC_OPEN_MAX:
      return limit_on(RLIMIT_NOFILE);
    case _SC_CHILD_MAX:
      return limit_on(RLIMIT_NPROC);
    case _SC_SIGQUEUE_MAX:
      return limit_on(RLIMIT_SIGPENDING);
    case _SC_MINSIGSTKSZ:
      return smallest_signal_stack();
    case _SC_SIGSTKSZ:
      return 4 * smallest_signal_stack();
    default:
      return look_up(name);
  }
}

// PTHREAD_STACK_MIN is a macro that calls this.
BOBBIN_ALIAS(__sysconf, sysconf);

BOBBIN_EXPORT int getdtablesize() noexcept {
  return static_cast<int>(std::min<rlim64_t>(posix::current_limit(RLIMIT_NOFILE), INT_MAX));
}

BOBBIN_EXPORT size_t confstr(int name, char* buffer, size_t size) noexcept {
  if (name != _CS_PATH) {
    kernel::fail(EINVAL);
    return 0;
  }
  if (buffer != nullptr && size != 0) {
    const size_t length = std::min(size, sizeof posix::kDefaultPath) - 1;
    __builtin_memcpy(buffer, posix::kDefaultPath, length);
    buffer[length] = '\0';
  }
  return sizeof posix::kDefaultPath;
}
