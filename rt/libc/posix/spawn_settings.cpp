// The attributes and file actions that describe a posix_spawn.

#include <sched.h>

#include <cstdlib>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/limits.h"
#include "rt/libc/posix/paths.h"
#include "rt/libc/posix/spawn.h"

namespace {

using Action = __spawn_action;
using Actions = posix_spawn_file_actions_t;
using Attributes = posix_spawnattr_t;

bool is_possible(int fd) {
  return fd >= 0 && static_cast<rlim64_t>(fd) < posix::current_limit(RLIMIT_NOFILE);
}

int add(Actions& actions, Action action, const char* path = nullptr) {
  if (action.kind != Action::Kind::kChdir && !is_possible(action.fd)) return EBADF;
  if (actions.__used == actions.__allocated) {
    const int capacity = 2 * actions.__allocated + 4;
    void* grown = realloc(actions.__actions, static_cast<size_t>(capacity) * sizeof action);
    if (grown == nullptr) return ENOMEM;
    actions.__actions = static_cast<Action*>(grown);
    actions.__allocated = capacity;
  }
  if (path != nullptr) {
    action.path = posix::copy_to_heap(path);
    if (action.path == nullptr) return ENOMEM;
  }
  actions.__actions[actions.__used++] = action;
  return 0;
}

template <class T>
int assign(T& to, const T& from) {
  to = from;
  return 0;
}

}  // namespace

BOBBIN_EXPORT int posix_spawn_file_actions_init(Actions* actions) noexcept {
  return assign(*actions, {});
}

BOBBIN_EXPORT int posix_spawn_file_actions_destroy(Actions* actions) noexcept {
  for (int i = 0; i < actions->__used; ++i) free(actions->__actions[i].path);
  free(actions->__actions);
  return 0;
}

BOBBIN_EXPORT int posix_spawn_file_actions_addopen(Actions* actions, int fd, const char* path,
                                                   int flags, mode_t mode) noexcept {
  return add(*actions, {.kind = Action::Kind::kOpen, .fd = fd, .flags = flags, .mode = mode}, path);
}

BOBBIN_EXPORT int posix_spawn_file_actions_addclose(Actions* actions, int fd) noexcept {
  return add(*actions, {Action::Kind::kClose, fd});
}

BOBBIN_EXPORT int posix_spawn_file_actions_addclosefrom_np(Actions* actions, int first) noexcept {
  return add(*actions, {Action::Kind::kCloseFrom, first});
}

BOBBIN_EXPORT int posix_spawn_file_actions_adddup2(Actions* actions, int source, int fd) noexcept {
  return is_possible(source) ? add(*actions, {Action::Kind::kCopy, fd, source}) : EBADF;
}

BOBBIN_EXPORT int posix_spawn_file_actions_addchdir_np(Actions* actions,
                                                       const char* path) noexcept {
  return add(*actions, {Action::Kind::kChdir}, path);
}

BOBBIN_EXPORT int posix_spawn_file_actions_addfchdir_np(Actions* actions, int fd) noexcept {
  return add(*actions, {Action::Kind::kFchdir, fd});
}

BOBBIN_EXPORT int posix_spawn_file_actions_addtcsetpgrp_np(Actions* actions, int fd) noexcept {
  return add(*actions, {Action::Kind::kTakeTerminal, fd});
}

BOBBIN_EXPORT int posix_spawnattr_init(Attributes* attributes) noexcept {
  return assign(*attributes, {});
}

BOBBIN_EXPORT int posix_spawnattr_destroy(Attributes* /*attributes*/) noexcept { return 0; }

BOBBIN_EXPORT int posix_spawnattr_getflags(const Attributes* attributes, short* flags) noexcept {
  return assign(*flags, attributes->__flags);
}

BOBBIN_EXPORT int posix_spawnattr_setflags(Attributes* attributes, short flags) noexcept {
  constexpr int kAllFlags = 2 * POSIX_SPAWN_SETSID - 1;
  return (flags & ~kAllFlags) != 0 ? EINVAL : assign(attributes->__flags, flags);
}

BOBBIN_EXPORT int posix_spawnattr_getpgroup(const Attributes* attributes, pid_t* group) noexcept {
  return assign(*group, attributes->__pgrp);
}

BOBBIN_EXPORT int posix_spawnattr_setpgroup(Attributes* attributes, pid_t group) noexcept {
  return assign(attributes->__pgrp, group);
}

BOBBIN_EXPORT int posix_spawnattr_getsigdefault(const Attributes* attributes,
                                                sigset_t* signals) noexcept {
  return assign(*signals, attributes->__sd);
}

BOBBIN_EXPORT int posix_spawnattr_setsigdefault(Attributes* attributes,
                                                const sigset_t* signals) noexcept {
  return assign(attributes->__sd, *signals);
}

BOBBIN_EXPORT int posix_spawnattr_getsigmask(const Attributes* attributes,
                                             sigset_t* mask) noexcept {
  return assign(*mask, attributes->__ss);
}

BOBBIN_EXPORT int posix_spawnattr_setsigmask(Attributes* attributes,
                                             const sigset_t* mask) noexcept {
  return assign(attributes->__ss, *mask);
}

BOBBIN_EXPORT int posix_spawnattr_getschedpolicy(const Attributes* attributes,
                                                 int* policy) noexcept {
  return assign(*policy, attributes->__policy);
}

BOBBIN_EXPORT int posix_spawnattr_setschedpolicy(Attributes* attributes, int policy) noexcept {
  const bool known = policy == SCHED_OTHER || policy == SCHED_FIFO || policy == SCHED_RR;
  return known ? assign(attributes->__policy, policy) : EINVAL;
}

BOBBIN_EXPORT int posix_spawnattr_getschedparam(const Attributes* attributes,
                                                sched_param* parameters) noexcept {
  return assign(*parameters, attributes->__sp);
}

BOBBIN_EXPORT int posix_spawnattr_setschedparam(Attributes* attributes,
                                                const sched_param* parameters) noexcept {
  return assign(attributes->__sp, *parameters);
}
