// Ending a program, and every process that descends from it.
//
// Killing its process group is not enough, since setsid leaves that. Nor can we follow the family
// tree, since a daemon's parent exits on purpose. But the kernel hands an orphan to its nearest
// ancestor that is a "subreaper". So each program is started by a process of ours that is one:
//
//   bobbin --- keeper --- program --- child
//                 `------ daemon            (adopted when its parent ended)
//
// The keeper kills its children, adopts theirs, and repeats that until there are none. It also does
// so if we die, even by SIGKILL. Having one for each program keeps concurrent runs apart.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <functional>

#include "toolchain/support/descriptor.h"

namespace bobbin::toolchain {

// It must end on the thread that made it: the kernel takes that thread's exit for our death.
class Keeper {
 public:
  // Runs in the keeper, and returns what posix_spawn does. `mask` is the program's signal mask.
  using Spawn = std::function<int(pid_t& program, const sigset_t& mask)>;

  explicit Keeper(const Spawn& spawn);
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;
  // Kills whatever is left, and waits until it is gone.
  ~Keeper();

  // Why the program could not be started, or 0.
  int spawn_error() const { return spawn_error_; }

  // A descriptor that is readable once the program has ended; -1 after take_status.
  int ending() const { return news_.get(); }
  // As waitpid gives it.
  int take_status();

  // Sends a signal to the program alone.
  void pass_on(int signal) const { kill(id_, signal); }
  // Lets the program's descendants live on.
  void dismiss() const { kill(id_, SIGKILL); }

 private:
  pid_t id_ = 0;
  int spawn_error_ = 0;
  Descriptor news_;
};

}  // namespace bobbin::toolchain
