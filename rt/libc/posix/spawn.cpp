// posix_spawn: vfork, a few steps in the child, and exec.
//
// The child borrows its parent's memory, and the parent waits until the child has executed the
// program or ended. So the child reports a failure by storing it. It must not run the parent's
// signal handlers, and starts with every signal blocked.
//
// QEMU turns vfork into fork, and there the report has to travel through a pipe, which exec
// closes. The pipe is left out once a child has shown that the memory is really shared.

#include "rt/libc/posix/spawn.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <span>

#include "rt/kernel/fatal.h"
#include "rt/libc/posix/exec.h"
#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/files.h"
#include "rt/libc/posix/signals.h"

// A freestanding build does not assume this of the name.
extern "C" [[gnu::returns_twice]] pid_t vfork() noexcept;

namespace {

using Action = __spawn_action;

constinit std::atomic<bool> children_share_memory = false;

struct Request {
  const char* program;
  bool search_path;
  const posix_spawn_file_actions_t* actions;
  const posix_spawnattr_t* attributes;
  char* const* arguments;
  char* const* environment;
};

// The child's side. Each step returns 0 or an error number.
class Child {
 public:
  Child(const Request& request, int report_fd)
      : request_(request),
        attributes_(request.attributes != nullptr ? *request.attributes : posix_spawnattr_t{}),
        report_fd_(report_fd) {}

  [[noreturn, gnu::noinline]] void run(const kernel::SignalSet& parent_mask,
                                       std::atomic<int>& report) {
    children_share_memory.store(true, std::memory_order_relaxed);
    reset_handlers();
    int error = apply_attributes();
    if (error == 0) error = apply_actions();
    if (error == 0) error = execute(parent_mask);
    report.store(error, std::memory_order_relaxed);
    if (report_fd_ >= 0) kernel::call(__NR_write, report_fd_, &error, sizeof error);
    kernel::exit_process(127);
  }

 private:
  bool wants(int flag) const { return (attributes_.__flags & flag) != 0; }

  void reset_handlers() const {
    const kernel::SignalAction standard = posix::action_for(SIG_DFL);
    for (int number = 1; number <= kernel::kLastSignal; ++number) {
      kernel::SignalAction old;
      if (!kernel::set_action(number, nullptr, &old).ok() || posix::handler_of(old) == SIG_DFL) {
        continue;
      }
      if (posix::handler_of(old) != SIG_IGN ||
          (wants(POSIX_SPAWN_SETSIGDEF) && posix::SignalBit(number).is_in(attributes_.__sd))) {
        kernel::set_action(number, &standard);
      }
    }
  }

  int apply_attributes() const {
    int error = 0;
    const auto step = [&](int flag, long number, auto... arguments) {
      if (error == 0 && wants(flag)) error = kernel::call(number, arguments...).error();
    };
    step(POSIX_SPAWN_SETSCHEDULER, __NR_sched_setscheduler, 0, attributes_.__policy,
         &attributes_.__sp);
    step(POSIX_SPAWN_SETSCHEDPARAM, __NR_sched_setparam, 0, &attributes_.__sp);
    step(POSIX_SPAWN_SETSID, __NR_setsid);
    step(POSIX_SPAWN_SETPGROUP, __NR_setpgid, 0, attributes_.__pgrp);
    if (wants(POSIX_SPAWN_RESETIDS)) {
      step(POSIX_SPAWN_RESETIDS, BOBBIN_ID_CALL(setresgid), -1, getgid(), -1);
      step(POSIX_SPAWN_RESETIDS, BOBBIN_ID_CALL(setresuid), -1, getuid(), -1);
    }
    return error;
  }

  int apply_actions() {
    if (request_.actions == nullptr) return 0;
    const auto count = static_cast<std::size_t>(request_.actions->__used);
    for (const Action& action : std::span(request_.actions->__actions, count)) {
      if (const int error = move_report_away(action)) return error;
      if (const int error = apply(action)) return error;
    }
    return 0;
  }

  // As far as the program knows, the pipe's number is free.
  int move_report_away(const Action& action) {
    if (report_fd_ < 0) return 0;
    if (action.source == report_fd_) return EBADF;
    if (action.fd != report_fd_) return 0;
    const kernel::Result moved = kernel::call(arch::kFcntlCall, report_fd_, F_DUPFD_CLOEXEC, 0);
    if (!moved.ok()) return moved.error();
    kernel::call(__NR_close, report_fd_);
    report_fd_ = static_cast<int>(moved.value());
    return move_report_away(action);
  }

  int apply(const Action& action) const {
    switch (action.kind) {
      case Action::Kind::kOpen:
        return open_as(action);
      case Action::Kind::kClose:
        kernel::call(__NR_close, action.fd);
        return 0;
      case Action::Kind::kCloseFrom:
        posix::close_from(action.fd, report_fd_);
        return 0;
      case Action::Kind::kCopy:
        // Copying a descriptor onto itself is the way to say "keep this one open".
        return action.source == action.fd
                   ? kernel::call(arch::kFcntlCall, action.fd, F_SETFD, 0).error()
                   : kernel::call(__NR_dup3, action.source, action.fd, 0).error();
      case Action::Kind::kChdir:
        return kernel::call(__NR_chdir, action.path).error();
      case Action::Kind::kFchdir:
        return kernel::call(__NR_fchdir, action.fd).error();
      case Action::Kind::kTakeTerminal: {
        const auto group = static_cast<pid_t>(kernel::call(__NR_getpgid, 0).value());
        return kernel::call(__NR_ioctl, action.fd, TIOCSPGRP, &group).error();
      }
    }
    return EINVAL;
  }

  static int open_as(const Action& action) {
    kernel::call(__NR_close, action.fd);
    const kernel::Result file =
        kernel::call(__NR_openat, AT_FDCWD, action.path, action.flags | O_LARGEFILE, action.mode);
    if (!file.ok() || file.value() == action.fd) return file.error();
    const int error =
        kernel::call(__NR_dup3, file.value(), action.fd, action.flags & O_CLOEXEC).error();
    kernel::call(__NR_close, file.value());
    return error;
  }

  int execute(const kernel::SignalSet& parent_mask) const {
    const kernel::SignalSet mask =
        wants(POSIX_SPAWN_SETSIGMASK) ? posix::to_kernel(attributes_.__ss) : parent_mask;
    kernel::change_mask(kernel::MaskChange::kSet, &mask);
    if (!request_.search_path) {
      return posix::execute(request_.program, request_.arguments, request_.environment);
    }
    return posix::execute_from_path(posix::execute, request_.program, request_.arguments,
                                    request_.environment);
  }

  const Request& request_;
  posix_spawnattr_t attributes_;
  int report_fd_;
};

// A function of its own, so that the child has no variables of the parent's to disturb.
[[gnu::noinline]] pid_t start(Child& child, const kernel::SignalSet& parent_mask,
                              std::atomic<int>& report) {
  const pid_t pid = vfork();
  if (pid == 0) child.run(parent_mask, report);
  if (pid < 0) report = kernel::error_number;
  return pid;
}

int spawn(pid_t* result, const Request& request) {
  const kernel::SignalsBlocked blocked;
  int ends[2] = {-1, -1};
  if (!children_share_memory.load(std::memory_order_relaxed)) {
    kernel::call(__NR_pipe2, ends, O_CLOEXEC);  // Short of descriptors, we try without.
  }
  const int old_errno = kernel::error_number;  // The child shares that too.
  Child child(request, ends[1]);
  std::atomic<int> report = 0;
  const pid_t pid = start(child, blocked.old_mask(), report);
  kernel::error_number = old_errno;

  int error = report;
  if (ends[0] >= 0) {
    kernel::call(__NR_close, ends[1]);
    if (!children_share_memory.load(std::memory_order_relaxed)) {
      kernel::call(__NR_read, ends[0], &error, sizeof error);
    }
    kernel::call(__NR_close, ends[0]);
  }
  if (error != 0 && pid > 0) kernel::call(__NR_wait4, pid, nullptr, 0, nullptr);
  if (error == 0 && result != nullptr) *result = pid;
  return error;
}

}  // namespace

BOBBIN_EXPORT int posix_spawn(pid_t* pid, const char* path,
                              const posix_spawn_file_actions_t* actions,
                              const posix_spawnattr_t* attributes, char* const arguments[],
                              char* const environment[]) {
  return spawn(pid, {path, false, actions, attributes, arguments, environment});
}

BOBBIN_EXPORT int posix_spawnp(pid_t* pid, const char* name,
                               const posix_spawn_file_actions_t* actions,
                               const posix_spawnattr_t* attributes, char* const arguments[],
                               char* const environment[]) {
  return spawn(pid, {name, true, actions, attributes, arguments, environment});
}
