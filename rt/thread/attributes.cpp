// pthread_attr_*: plain getters and setters, and the process's defaults.
#include "rt/thread/attributes.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>

#include "rt/base/align.h"
#include "rt/base/export.h"
#include "rt/kernel/memory.h"
#include "rt/kernel/pool.h"

namespace bobbin::thread {
namespace {

static_assert(sizeof(Attributes) <= sizeof(pthread_attr_t));

Attributes& of(pthread_attr_t* attr) { return *reinterpret_cast<Attributes*>(attr); }
const Attributes& of(const pthread_attr_t* attr) {
  return *reinterpret_cast<const Attributes*>(attr);
}

// Read and written atomically. The stack size is 0 until it is first needed.
constinit std::size_t default_stack_size = 0;
constinit std::size_t default_guard_size = 1;  // rounded up to a page

}  // namespace

std::size_t stack_limit() {
  rlimit64 limit = {};
  kernel::call(__NR_prlimit64, 0, RLIMIT_STACK, nullptr, &limit);
  return limit.rlim_cur > __PTRDIFF_MAX__ ? 0 : static_cast<std::size_t>(limit.rlim_cur);
}

Attributes default_attributes() {
  Attributes attributes = {};
  attributes.guard_size =
      align_up(__atomic_load_n(&default_guard_size, __ATOMIC_RELAXED), kernel::page_size);
  attributes.stack_size = __atomic_load_n(&default_stack_size, __ATOMIC_RELAXED);
  if (attributes.stack_size == 0) {
    // As under glibc, threads get as much stack as the main thread may have.
    const std::size_t limit = stack_limit();
    attributes.stack_size = limit == 0 ? 2 * kMiB : align_up(limit, kernel::page_size);
    if (attributes.stack_size < arch::kMinimumStack) attributes.stack_size = arch::kMinimumStack;
    __atomic_store_n(&default_stack_size, attributes.stack_size, __ATOMIC_RELAXED);
  }
  return attributes;
}

BOBBIN_EXPORT int pthread_getattr_default_np(pthread_attr_t* attr) noexcept {
  of(attr) = default_attributes();
  return 0;
}

BOBBIN_EXPORT int pthread_setattr_default_np(const pthread_attr_t* attr) noexcept {
  const Attributes& wanted = of(attr);
  if (wanted.stack_top) return EINVAL;
  if (wanted.detached || wanted.own_scheduling || wanted.own_mask || wanted.processors) {
    return ENOTSUP;
  }
  if (wanted.stack_size) __atomic_store_n(&default_stack_size, wanted.stack_size, __ATOMIC_RELAXED);
  __atomic_store_n(&default_guard_size, wanted.guard_size, __ATOMIC_RELAXED);
  return 0;
}

BOBBIN_EXPORT int pthread_attr_init(pthread_attr_t* attr) noexcept {
  of(attr) = {};
  of(attr).guard_size = kernel::page_size;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_destroy(pthread_attr_t* attr) noexcept {
  return pthread_attr_setaffinity_np(attr, 0, static_cast<cpu_set_t*>(of(attr).processors));
}

BOBBIN_EXPORT int pthread_attr_getdetachstate(const pthread_attr_t* attr, int* state) noexcept {
  *state = of(attr).detached ? PTHREAD_CREATE_DETACHED : PTHREAD_CREATE_JOINABLE;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_setdetachstate(pthread_attr_t* attr, int state) noexcept {
  if (state != PTHREAD_CREATE_DETACHED && state != PTHREAD_CREATE_JOINABLE) return EINVAL;
  of(attr).detached = state == PTHREAD_CREATE_DETACHED;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_getguardsize(const pthread_attr_t* attr, size_t* size) noexcept {
  *size = of(attr).guard_size;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_setguardsize(pthread_attr_t* attr, size_t size) noexcept {
  of(attr).guard_size = size;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_getstacksize(const pthread_attr_t* attr, size_t* size) noexcept {
  *size = of(attr).stack_size ? of(attr).stack_size : default_attributes().stack_size;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_setstacksize(pthread_attr_t* attr, size_t size) noexcept {
  if (size < arch::kMinimumStack) return EINVAL;
  of(attr).stack_size = size;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_getstack(const pthread_attr_t* attr, void** low,
                                        size_t* size) noexcept {
  *size = of(attr).stack_size;
  *low = of(attr).stack_top ? of(attr).stack_top - *size : nullptr;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_setstack(pthread_attr_t* attr, void* low, size_t size) noexcept {
  if (const int error = pthread_attr_setstacksize(attr, size)) return error;
  of(attr).stack_top = static_cast<std::byte*>(low) + size;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_getscope(const pthread_attr_t* /*attr*/, int* scope) noexcept {
  *scope = PTHREAD_SCOPE_SYSTEM;  // the only one on Linux
  return 0;
}

BOBBIN_EXPORT int pthread_attr_setscope(pthread_attr_t* /*attr*/, int scope) noexcept {
  if (scope == PTHREAD_SCOPE_SYSTEM) return 0;
  return scope == PTHREAD_SCOPE_PROCESS ? ENOTSUP : EINVAL;
}

BOBBIN_EXPORT int pthread_attr_getinheritsched(const pthread_attr_t* attr, int* inherit) noexcept {
  *inherit = of(attr).own_scheduling ? PTHREAD_EXPLICIT_SCHED : PTHREAD_INHERIT_SCHED;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_setinheritsched(pthread_attr_t* attr, int inherit) noexcept {
  if (inherit != PTHREAD_EXPLICIT_SCHED && inherit != PTHREAD_INHERIT_SCHED) return EINVAL;
  of(attr).own_scheduling = inherit == PTHREAD_EXPLICIT_SCHED;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_getschedpolicy(const pthread_attr_t* attr, int* policy) noexcept {
  *policy = of(attr).policy;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_setschedpolicy(pthread_attr_t* attr, int policy) noexcept {
  if (policy != SCHED_OTHER && policy != SCHED_FIFO && policy != SCHED_RR) return EINVAL;
  of(attr).policy = static_cast<std::uint8_t>(policy);
  return 0;
}

BOBBIN_EXPORT int pthread_attr_getschedparam(const pthread_attr_t* attr,
                                             sched_param* parameters) noexcept {
  parameters->sched_priority = of(attr).priority;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_setschedparam(pthread_attr_t* attr,
                                             const sched_param* parameters) noexcept {
  const int priority = parameters->sched_priority;
  if (priority < kernel::call(__NR_sched_get_priority_min, of(attr).policy).value() ||
      priority > kernel::call(__NR_sched_get_priority_max, of(attr).policy).value()) {
    return EINVAL;
  }
  of(attr).priority = static_cast<std::int16_t>(priority);
  return 0;
}

BOBBIN_EXPORT int pthread_attr_getaffinity_np(const pthread_attr_t* attr, size_t size,
                                              cpu_set_t* set) noexcept {
  const auto* stored = static_cast<const unsigned char*>(of(attr).processors);
  for (std::size_t i = size; i < of(attr).processors_size; ++i) {
    if (stored[i] != 0) return EINVAL;
  }
  __builtin_memset(set, stored ? 0 : 0xff, size);
  if (size > of(attr).processors_size) size = of(attr).processors_size;
  if (stored) __builtin_memcpy(set, stored, size);
  return 0;
}

// A size of 0 removes the set.
BOBBIN_EXPORT int pthread_attr_setaffinity_np(pthread_attr_t* attr, size_t size,
                                              const cpu_set_t* set) noexcept {
  void* copy = size == 0 ? nullptr : kernel::allocate(size);
  if (size != 0 && !copy) return ENOMEM;
  if (copy) __builtin_memcpy(copy, set, size);
  kernel::deallocate(of(attr).processors, of(attr).processors_size);
  of(attr).processors = copy;
  of(attr).processors_size = size;
  return 0;
}

BOBBIN_EXPORT int pthread_attr_getsigmask_np(const pthread_attr_t* attr, sigset_t* mask) {
  *mask = {};
  if (!of(attr).own_mask) return PTHREAD_ATTR_NO_SIGMASK_NP;
  __builtin_memcpy(mask, &of(attr).mask, sizeof(kernel::SignalSet));
  return 0;
}

BOBBIN_EXPORT int pthread_attr_setsigmask_np(pthread_attr_t* attr, const sigset_t* mask) {
  of(attr).own_mask = mask != nullptr;
  if (mask) __builtin_memcpy(of(attr).mask.words, mask, sizeof(kernel::SignalSet));
  return 0;
}

}  // namespace bobbin::thread
