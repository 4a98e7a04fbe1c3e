// The attribute objects of mutexes, condition variables, rwlocks and barriers.
#include "rt/sync/attributes.h"

#include <errno.h>
#include <pthread.h>

#include "rt/base/export.h"

namespace bobbin::sync {
namespace {

int reset(auto* attributes) {
  as<Attributes>(attributes) = {};
  return 0;
}

int answer(int* result, int value) {
  *result = value;
  return 0;
}

int set_kind(auto* attributes, int kind, int highest) {
  if (kind < 0 || kind > highest) return EINVAL;
  as<Attributes>(attributes).kind = static_cast<std::uint8_t>(kind);
  return 0;
}

int set_sharing(auto* attributes, int sharing) {
  if (sharing != PTHREAD_PROCESS_PRIVATE && sharing != PTHREAD_PROCESS_SHARED) return EINVAL;
  as<Attributes>(attributes).shared = sharing == PTHREAD_PROCESS_SHARED;
  return 0;
}

int get_sharing(const auto* attributes, int* result) {
  const bool shared = Attributes::of(attributes).shared;
  return answer(result, shared ? PTHREAD_PROCESS_SHARED : PTHREAD_PROCESS_PRIVATE);
}

}  // namespace

// The four functions that every kind of attribute object has.
#define BOBBIN_ATTRIBUTES(name)                                                              \
  BOBBIN_EXPORT int name##_init(name##_t* attributes) noexcept { return reset(attributes); } \
  BOBBIN_EXPORT int name##_destroy(name##_t* /*attributes*/) noexcept { return 0; }          \
  BOBBIN_EXPORT int name##_setpshared(name##_t* attributes, int sharing) noexcept {          \
    return set_sharing(attributes, sharing);                                                 \
  }                                                                                          \
  BOBBIN_EXPORT int name##_getpshared(const name##_t* attributes, int* sharing) noexcept {   \
    return get_sharing(attributes, sharing);                                                 \
  }

BOBBIN_ATTRIBUTES(pthread_mutexattr)
BOBBIN_ATTRIBUTES(pthread_condattr)
BOBBIN_ATTRIBUTES(pthread_rwlockattr)
BOBBIN_ATTRIBUTES(pthread_barrierattr)

BOBBIN_EXPORT int pthread_mutexattr_settype(pthread_mutexattr_t* attributes, int type) noexcept {
  return set_kind(attributes, type, PTHREAD_MUTEX_ADAPTIVE_NP);
}

BOBBIN_EXPORT int pthread_mutexattr_gettype(const pthread_mutexattr_t* attributes,
                                            int* type) noexcept {
  return answer(type, Attributes::of(attributes).kind);
}

BOBBIN_EXPORT int pthread_condattr_setclock(pthread_condattr_t* attributes,
                                            clockid_t clock) noexcept {
  return set_kind(attributes, clock, CLOCK_MONOTONIC);
}

BOBBIN_EXPORT int pthread_condattr_getclock(const pthread_condattr_t* attributes,
                                            clockid_t* clock) noexcept {
  return answer(clock, Attributes::of(attributes).kind);
}

BOBBIN_EXPORT int pthread_rwlockattr_setkind_np(pthread_rwlockattr_t* attributes,
                                                int preference) noexcept {
  return set_kind(attributes, preference, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
}

BOBBIN_EXPORT int pthread_rwlockattr_getkind_np(const pthread_rwlockattr_t* attributes,
                                                int* preference) noexcept {
  return answer(preference, Attributes::of(attributes).kind);
}

// Robust mutexes and priority protocols are refused here, so no mutex ever has them.

BOBBIN_EXPORT int pthread_mutexattr_setrobust(pthread_mutexattr_t* /*attributes*/,
                                              int robustness) noexcept {
  if (robustness == PTHREAD_MUTEX_STALLED) return 0;
  return robustness == PTHREAD_MUTEX_ROBUST ? ENOTSUP : EINVAL;
}

BOBBIN_EXPORT int pthread_mutexattr_getrobust(const pthread_mutexattr_t* /*attributes*/,
                                              int* robustness) noexcept {
  return answer(robustness, PTHREAD_MUTEX_STALLED);
}

BOBBIN_EXPORT int pthread_mutexattr_setprotocol(pthread_mutexattr_t* /*attributes*/,
                                                int protocol) noexcept {
  if (protocol == PTHREAD_PRIO_NONE) return 0;
  return protocol == PTHREAD_PRIO_INHERIT || protocol == PTHREAD_PRIO_PROTECT ? ENOTSUP : EINVAL;
}

BOBBIN_EXPORT int pthread_mutexattr_getprotocol(const pthread_mutexattr_t* /*attributes*/,
                                                int* protocol) noexcept {
  return answer(protocol, PTHREAD_PRIO_NONE);
}

// POSIX's answer for a mutex that is not robust.
BOBBIN_EXPORT int pthread_mutex_consistent(pthread_mutex_t* /*mutex*/) noexcept { return EINVAL; }

BOBBIN_ALIAS(__pthread_mutexattr_init, pthread_mutexattr_init);
BOBBIN_ALIAS(__pthread_mutexattr_destroy, pthread_mutexattr_destroy);
BOBBIN_ALIAS(__pthread_mutexattr_settype, pthread_mutexattr_settype);
BOBBIN_ALIAS(pthread_mutexattr_setkind_np, pthread_mutexattr_settype);
BOBBIN_ALIAS(pthread_mutexattr_getkind_np, pthread_mutexattr_gettype);

}  // namespace bobbin::sync
