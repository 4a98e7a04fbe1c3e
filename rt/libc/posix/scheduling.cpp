// Where and how eagerly a process runs.

#include <sched.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cstdlib>

#include "rt/elf/vdso.h"
#include "rt/libc/posix/exports.h"

namespace {

long ask_kernel_for_processor(unsigned* processor, unsigned* node, void* unused) {
  return kernel::call(__NR_getcpu, processor, node, unused).value();
}

int find_processor(unsigned* processor, unsigned* node) {
  using Function = bobbin::elf::VdsoFunction<arch::kVdsoProcessor, ask_kernel_for_processor>;
  return static_cast<int>(Function::call(processor, node, nullptr)) == 0 ? 0 : kernel::fail(EFAULT);
}

// The kernel reports 20 - niceness, which is never negative and so never looks like an error.
constexpr int kNicenessBase = 20;

}  // namespace

BOBBIN_EXPORT int sched_yield() noexcept { return posix::forward(__NR_sched_yield); }

BOBBIN_EXPORT int getcpu(unsigned* processor, unsigned* node) noexcept {
  return find_processor(processor, node);
}

BOBBIN_EXPORT int sched_getcpu() noexcept {
  unsigned processor = 0;
  return find_processor(&processor, nullptr) < 0 ? -1 : static_cast<int>(processor);
}

BOBBIN_EXPORT int sched_getaffinity(pid_t pid, size_t size, cpu_set_t* set) noexcept {
  const long filled =
      posix::forward<long>(__NR_sched_getaffinity, pid, std::min<size_t>(size, INT_MAX), set);
  if (filled < 0) return -1;
  __builtin_memset(reinterpret_cast<char*>(set) + filled, 0, size - static_cast<size_t>(filled));
  return 0;
}

BOBBIN_EXPORT int sched_setaffinity(pid_t pid, size_t size, const cpu_set_t* set) noexcept {
  return posix::forward(__NR_sched_setaffinity, pid, size, set);
}

// CPU_COUNT, CPU_ALLOC and CPU_FREE call these three.
BOBBIN_EXPORT int __sched_cpucount(size_t size, const cpu_set_t* set) noexcept {
  const auto* words = reinterpret_cast<const __cpu_mask*>(set);
  int count = 0;
  for (size_t i = 0; i < size / sizeof *words; ++i) count += std::popcount(words[i]);
  return count;
}

BOBBIN_EXPORT cpu_set_t* __sched_cpualloc(size_t count) noexcept {
  return static_cast<cpu_set_t*>(malloc(CPU_ALLOC_SIZE(count)));
}

BOBBIN_EXPORT void __sched_cpufree(cpu_set_t* set) noexcept { free(set); }

BOBBIN_EXPORT int sched_getparam(pid_t pid, sched_param* parameters) noexcept {
  return posix::forward(__NR_sched_getparam, pid, parameters);
}

BOBBIN_EXPORT int sched_setparam(pid_t pid, const sched_param* parameters) noexcept {
  return posix::forward(__NR_sched_setparam, pid, parameters);
}

BOBBIN_EXPORT int sched_getscheduler(pid_t pid) noexcept {
  return posix::forward(__NR_sched_getscheduler, pid);
}

BOBBIN_EXPORT int sched_setscheduler(pid_t pid, int policy,
                                     const sched_param* parameters) noexcept {
  return posix::forward(__NR_sched_setscheduler, pid, policy, parameters);
}

BOBBIN_EXPORT int sched_get_priority_min(int policy) noexcept {
  return posix::forward(__NR_sched_get_priority_min, policy);
}

BOBBIN_EXPORT int sched_get_priority_max(int policy) noexcept {
  return posix::forward(__NR_sched_get_priority_max, policy);
}

BOBBIN_EXPORT int getpriority(__priority_which_t which, id_t who) noexcept {
  const int priority = posix::forward(__NR_getpriority, which, who);
  return priority < 0 ? -1 : kNicenessBase - priority;
}

BOBBIN_EXPORT int setpriority(__priority_which_t which, id_t who, int niceness) noexcept {
  return posix::forward(__NR_setpriority, which, who, niceness);
}

BOBBIN_EXPORT int nice(int change) noexcept {
  change = std::clamp(change, -2 * kNicenessBase, 2 * kNicenessBase);
  const kernel::Result result =
      kernel::call(__NR_setpriority, PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + change);
  if (result.ok()) return getpriority(PRIO_PROCESS, 0);
  return kernel::fail(result.error() == EACCES ? EPERM : result.error());
}

BOBBIN_EXPORT int personality(unsigned long persona) noexcept {
  return posix::forward(__NR_personality, persona);
}
