// Running a shell command.
//
// While it runs, Ctrl-C and Ctrl-\ are for the command alone, so the caller ignores them. Several
// threads may be waiting for commands: the first saves the handlers and the last restores them.

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/fork_proof_lock.h"
#include "rt/libc/posix/signals.h"

namespace {

struct KeyboardSignal {
  int number;
  kernel::SignalAction saved;
};

constinit posix::ForkProofLock lock;  // Guards the next two.
constinit unsigned waiting_threads = 0;
constinit KeyboardSignal keyboard_signals[] = {{SIGINT, {}}, {SIGQUIT, {}}};

// Returns the signals that the command should not inherit as ignored.
kernel::SignalSet ignore_keyboard() {
  const kernel::Locked guard(lock);
  const kernel::SignalAction ignore = posix::action_for(SIG_IGN);
  kernel::SignalSet heeded;
  for (auto& [number, saved] : keyboard_signals) {
    if (waiting_threads == 0) kernel::set_action(number, &ignore, &saved);
    if (posix::handler_of(saved) != SIG_IGN) heeded.add(number);
  }
  ++waiting_threads;
  return heeded;
}

void heed_keyboard() {
  const kernel::Locked guard(lock);
  if (--waiting_threads != 0) return;
  for (const auto& [number, saved] : keyboard_signals) kernel::set_action(number, &saved);
}

// A cancelled thread takes its command with it.
int wait_for(pid_t shell) {
  int status = 0;
  const kernel::Call wait(__NR_wait4, shell, &status, 0, nullptr);
  int error = EINTR;
  while (error == EINTR) error = bobbin::thread::interruptible(wait).error();
  if (error == ECANCELED) {
    kernel::call(__NR_kill, shell, SIGKILL);
    while (kernel::perform(wait).error() == EINTR) {
    }
  }
  return error == 0 ? status : kernel::fail(error);
}

int run(const char* command) {
  // A SIGCHLD handler must not collect the shell before we do.
  constexpr auto kChildEnded = kernel::SignalSet().add(SIGCHLD);
  kernel::SignalSet mask;
  kernel::change_mask(kernel::MaskChange::kBlock, &kChildEnded, &mask);

  posix_spawnattr_t attributes{};
  attributes.__flags = POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK;
  attributes.__sd = posix::to_program(ignore_keyboard());
  attributes.__ss = posix::to_program(mask);
  const char* const arguments[] = {"sh", "-c", "--", command, nullptr};
  pid_t shell = 0;
  const int error = posix_spawn(&shell, "/bin/sh", nullptr, &attributes,
                                const_cast<char* const*>(arguments), environ);
  if (error != 0) kernel::fail(error);
  const int status = error == 0 ? wait_for(shell) : W_EXITCODE(127, 0);

  heed_keyboard();
  kernel::change_mask(kernel::MaskChange::kSet, &mask);
  bobbin::thread::exit_if_canceled();
  return status;
}

}  // namespace

// Without a command, the question is whether there is a shell.
BOBBIN_EXPORT int system(const char* command) {
  return command != nullptr ? run(command) : static_cast<int>(run("exit 0") == 0);
}
