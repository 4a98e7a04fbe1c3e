// Signals, names, scheduling and the other things that the kernel knows of a thread.
#include "rt/thread/control.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <string_view>

#include "rt/base/export.h"
#include "rt/base/text.h"
#include "rt/kernel/auxv.h"
#include "rt/kernel/memory.h"
#include "rt/thread/attributes.h"

namespace bobbin::thread {
namespace {

constexpr std::size_t kNameSize = 16;  // with its final null

template <class... Arguments>
int call_on(pthread_t handle, long number, Arguments... arguments) {
  return with_id(Thread::from(handle), ESRCH,
                 [&](std::uint32_t id) { return kernel::call(number, id, arguments...).error(); });
}

// Reads or writes another thread's name, which only /proc offers.
int use_name_file(pthread_t handle, int mode, long number, const char* buffer, std::size_t size) {
  return with_id(Thread::from(handle), ENOENT, [&](std::uint32_t id) {
    Text<48> path;
    path.add("/proc/self/task/", id, "/comm");
    const kernel::Result file = kernel::call(__NR_openat, AT_FDCWD, path.c_str(), mode | O_CLOEXEC);
    if (!file.ok()) return file.error();
    const int error = kernel::call(number, file.value(), buffer, size).error();
    kernel::call(__NR_close, file.value());
    return error;
  });
}

bool is_reserved(int signal) {
  return signal >= kernel::kCancelSignal && signal < kernel::kFirstPublicRealtimeSignal;
}

// The kernel grows the main stack on demand. Its top holds the name of the executed file.
tls::Stack main_stack() {
  const std::string_view name = kernel::executed_file;
  const std::uintptr_t top = align_up(address(name.data() + name.size()) + 1, kernel::page_size);
  std::size_t size = align_down(stack_limit(), kernel::page_size);
  if (size == 0 || size > top) size = kWideAddresses ? 1024 * kMiB : 64 * kMiB;
  return {reinterpret_cast<std::byte*>(top - size), size};
}

}  // namespace

tls::Stack stack_of(const Thread& thread) {
  return thread.life.stack.size != 0 ? thread.life.stack : main_stack();
}

BOBBIN_EXPORT int pthread_kill(pthread_t handle, int signal) noexcept {
  return is_reserved(signal) ? EINVAL : send_signal(Thread::from(handle), signal);
}

BOBBIN_EXPORT int pthread_sigqueue(pthread_t handle, int signal, const sigval value) noexcept {
  if (is_reserved(signal)) return EINVAL;
  siginfo_t info = {};
  info.si_signo = signal;
  info.si_code = SI_QUEUE;
  info.si_pid = getpid();
  info.si_uid = getuid();
  info.si_value = value;
  return with_id(Thread::from(handle), ESRCH, [&](std::uint32_t id) {
    return kernel::call(__NR_rt_tgsigqueueinfo, info.si_pid, id, signal, &info).error();
  });
}

BOBBIN_EXPORT int pthread_setname_np(pthread_t handle, const char* name) noexcept {
  const std::size_t size = __builtin_strlen(name);
  if (size >= kNameSize) return ERANGE;
  if (handle == pthread_self()) return kernel::call(__NR_prctl, PR_SET_NAME, name).error();
  return use_name_file(handle, O_WRONLY, __NR_write, name, size);
}

BOBBIN_EXPORT int pthread_getname_np(pthread_t handle, char* name, size_t size) noexcept {
  if (size < kNameSize) return ERANGE;
  if (handle == pthread_self()) return kernel::call(__NR_prctl, PR_GET_NAME, name).error();
  char line[kNameSize + 1] = {};
  if (const int error = use_name_file(handle, O_RDONLY, __NR_read, line, kNameSize)) return error;
  const std::size_t length = __builtin_strlen(line);
  if (length != 0) line[length - 1] = '\0';  // the newline
  __builtin_memcpy(name, line, kNameSize);
  return 0;
}

BOBBIN_EXPORT int pthread_getaffinity_np(pthread_t handle, size_t size, cpu_set_t* set) noexcept {
  __builtin_memset(set, 0, size);  // the kernel writes only as much as it needs
  return call_on(handle, __NR_sched_getaffinity, size, set);
}

BOBBIN_EXPORT int pthread_setaffinity_np(pthread_t handle, size_t size,
                                         const cpu_set_t* set) noexcept {
  return call_on(handle, __NR_sched_setaffinity, size, set);
}

BOBBIN_EXPORT int pthread_getschedparam(pthread_t handle, int* policy,
                                        sched_param* parameters) noexcept {
  return with_id(Thread::from(handle), ESRCH, [&](std::uint32_t id) {
    *policy = static_cast<int>(kernel::call(__NR_sched_getscheduler, id).value());
    return kernel::call(__NR_sched_getparam, id, parameters).error();
  });
}

BOBBIN_EXPORT int pthread_setschedparam(pthread_t handle, int policy,
                                        const sched_param* parameters) noexcept {
  return call_on(handle, __NR_sched_setscheduler, policy, parameters);
}

BOBBIN_EXPORT int pthread_setschedprio(pthread_t handle, int priority) noexcept {
  return call_on(handle, __NR_sched_setparam, &priority);
}

BOBBIN_EXPORT int pthread_getcpuclockid(pthread_t handle, clockid_t* clock) noexcept {
  return with_id(Thread::from(handle), ESRCH, [&](std::uint32_t id) {
    constexpr std::uint32_t kThreadSchedulerClock = 6;  // the kernel's encoding of a CPU-time clock
    *clock = static_cast<clockid_t>(~id << 3 | kThreadSchedulerClock);
    return 0;
  });
}

BOBBIN_EXPORT int pthread_getattr_np(pthread_t handle, pthread_attr_t* attr) noexcept {
  const Life& life = Thread::from(handle).life;
  const tls::Stack stack = stack_of(Thread::from(handle));
  auto& attributes = *reinterpret_cast<Attributes*>(attr);
  attributes = {};
  attributes.stack_top = stack.end();
  attributes.stack_size = stack.size;
  attributes.guard_size = stack.guard;
  attributes.detached = life.state.load(std::memory_order_relaxed) == State::kDetached;

  int policy = 0;
  sched_param parameters = {};
  if (pthread_getschedparam(handle, &policy, &parameters) == 0) {
    attributes.policy = static_cast<std::uint8_t>(policy);
    attributes.priority = static_cast<std::int16_t>(parameters.sched_priority);
  }
  cpu_set_t processors;
  if (pthread_getaffinity_np(handle, sizeof processors, &processors) != 0) return 0;
  return pthread_attr_setaffinity_np(attr, sizeof processors, &processors);
}

}  // namespace bobbin::thread
