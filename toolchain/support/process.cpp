#include "toolchain/support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "toolchain/support/error.h"
#include "toolchain/support/interrupt.h"
#include "toolchain/support/keeper.h"
#include "toolchain/support/pipe.h"
#include "toolchain/support/stopwatch.h"

namespace bobbin::toolchain {
namespace {

using End = Outcome::End;
constexpr int kInherit = -1;

// An invocation in the form that exec takes.
class ExecArrays {
 public:
  explicit ExecArrays(const Invocation& invocation) {
    for (const std::string& word : invocation.arguments) argv.push_back(pointer_to(word));
    if (!invocation.name.empty()) argv.front() = pointer_to(invocation.name);
    argv.push_back(nullptr);
    for (char** entry = environ; *entry != nullptr; ++entry) envp.push_back(*entry);
    for (const std::string& setting : invocation.environment) {
      const std::string name = setting.substr(0, setting.find('=') + 1);
      std::erase_if(envp, [&](std::string_view entry) { return entry.starts_with(name); });
      envp.push_back(pointer_to(setting));
    }
    envp.push_back(nullptr);
  }

  std::vector<char*> argv, envp;

 private:
  static char* pointer_to(const std::string& word) { return const_cast<char*>(word.c_str()); }
};

// A running program. Neither it nor its descendants outlive this object.
class Child : public Keeper {
 public:
  Child(const Invocation& invocation, std::array<int, 3> streams, bool own_group)
      : Keeper([&](pid_t& id, const sigset_t& mask) {
          return spawn(id, invocation, streams, own_group, mask);
        }) {
    if (spawn_error() != 0) {
      fail("cannot run {}: {}", invocation.arguments.front(), error_text(spawn_error()));
    }
  }

  void note_ending(Outcome& outcome) {
    const int status = take_status();
    outcome.end = WIFEXITED(status) ? End::kExited : End::kSignalled;
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }

 private:
  // This runs in the keeper, which never returns, so nothing needs freeing.
  static int spawn(pid_t& id, const Invocation& invocation, std::array<int, 3> streams,
                   bool own_group, const sigset_t& mask) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int number = 0; const int stream : streams) {
      if (stream != kInherit) posix_spawn_file_actions_adddup2(&actions, stream, number);
      ++number;
    }
    if (!invocation.folder.empty()) {
      posix_spawn_file_actions_addchdir_np(&actions, invocation.folder.c_str());
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &mask);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSIGMASK | (own_group ? POSIX_SPAWN_SETPGROUP : 0));
    const ExecArrays arrays(invocation);
    return posix_spawnp(&id, invocation.arguments.front().c_str(), &actions, &attributes,
                        arrays.argv.data(), arrays.envp.data());
  }
};

pollfd readable(int descriptor) { return {descriptor, POLLIN, 0}; }

// Feeds one run from the shared input. We keep the pipe's reading end open too, so that a program
// that stops reading does not earn us a SIGPIPE.
class Feeder {
 public:
  explicit Feeder(SharedInput* input) : input_(input) {
    if (input == nullptr) {
      pipe_.reader = Descriptor(open("/dev/null", O_RDONLY | O_CLOEXEC));
    } else if (!input->rewind()) {
      pipe_ = Pipe::open();
      fcntl(pipe_.writer.get(), F_SETFL, O_NONBLOCK);
    }
  }

  int stream() const { return pipe_.reader ? pipe_.reader.get() : kInherit; }

  pollfd awaited() {
    if (pipe_.writer && unsent().empty() && input_->ended()) pipe_.writer.close();
    if (pipe_.writer && unsent().empty()) return readable(STDIN_FILENO);
    return {pipe_.writer.get(), POLLOUT, 0};
  }

  void advance() {
    if (unsent().empty()) return input_->record_more();
    const ssize_t count = write(pipe_.writer.get(), unsent().data(), unsent().size());
    if (count > 0) sent_ += static_cast<std::size_t>(count);
  }

 private:
  std::string_view unsent() const { return input_->recorded().substr(sent_); }

  SharedInput* input_;
  Pipe pipe_;
  std::size_t sent_ = 0;
};

}  // namespace

std::string Outcome::ending() const {
  if (end == End::kTimedOut) return "timed out";
  if (end == End::kTooMuchOutput) return "too much output";
  if (end == End::kExited) return fmt::format("exit {}", status);
  const char* name = sigabbrev_np(status - 128);
  return name != nullptr ? fmt::format("SIG{}", name) : fmt::format("signal {}", status - 128);
}

Outcome capture(const Invocation& invocation, const Limits& limits, SharedInput* input) {
  constexpr int kTick = 20;  // milliseconds between looks at the clock
  const int interrupt = watch_for_interrupts();
  throw_if_interrupted();
  Feeder feeder(input);
  Pipe out = Pipe::open();
  Pipe err = Pipe::open();
  Child child(invocation, {feeder.stream(), out.writer.get(), err.writer.get()}, true);
  out.writer.close();
  err.writer.close();

  const Stopwatch stopwatch;
  Outcome outcome;
  // The pipes may outlast the program: what its children print after it has gone counts too.
  while (out.reader || err.reader || child.ending() >= 0) {
    std::array events{readable(out.reader.get()), readable(err.reader.get()), feeder.awaited(),
                      readable(child.ending()), readable(interrupt)};
    poll(events.data(), events.size(), kTick);
    throw_if_interrupted();
    if (events[0].revents != 0) out.drain_into(outcome.out);
    if (events[1].revents != 0) err.drain_into(outcome.err);
    if (events[2].revents != 0) feeder.advance();
    if (events[3].revents != 0) child.note_ending(outcome);

    const bool flooded = std::max(outcome.out.size(), outcome.err.size()) > limits.output;
    if (flooded || (limits.seconds > 0 && stopwatch.seconds() > limits.seconds)) {
      outcome.end = flooded ? End::kTooMuchOutput : End::kTimedOut;
      outcome.status = 128 + SIGKILL;
      break;
    }
  }
  return outcome;
}

Outcome run_attached(const Invocation& invocation, bool keep_errors) {
  int interrupt = watch_for_interrupts();
  throw_if_interrupted();
  std::fflush(nullptr);
  Pipe err = keep_errors ? Pipe::open() : Pipe{};
  Child child(invocation, {kInherit, kInherit, err.writer.get()}, false);
  err.writer.close();

  Outcome outcome;
  while (child.ending() >= 0 || (err.reader && pending_interrupt() == 0)) {
    std::array events{readable(err.reader.get()), readable(child.ending()), readable(interrupt)};
    poll(events.data(), events.size(), -1);
    if (events[0].revents != 0) err.drain_into(outcome.err);
    if (events[1].revents != 0) child.note_ending(outcome);
    if (events[2].revents != 0) {
      child.pass_on(pending_interrupt());
      interrupt = -1;
    }
  }
  if (pending_interrupt() == 0) child.dismiss();
  return outcome;
}

void replace_process(const Invocation& invocation) {
  std::fflush(nullptr);
  if (!invocation.folder.empty()) fs::current_path(invocation.folder);
  const ExecArrays arrays(invocation);
  execvpe(invocation.arguments.front().c_str(), arrays.argv.data(), arrays.envp.data());
  fail("cannot run {}: {}", invocation.arguments.front(), error_text(errno));
}

void forbid_core_files() {
  rlimit limit{};
  getrlimit(RLIMIT_CORE, &limit);
  limit.rlim_cur = 0;
  setrlimit(RLIMIT_CORE, &limit);
}

}  // namespace bobbin::toolchain
