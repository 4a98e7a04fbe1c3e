#include "toolchain/support/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>

#include "toolchain/support/error.h"
#include "toolchain/support/interrupt.h"

namespace bobbin::toolchain {
namespace {

using Clock = std::chrono::steady_clock;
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

struct Pipe {
  Descriptor reader, writer;

  static Pipe open() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) fail("cannot make a pipe: {}", error_text(errno));
    return {Descriptor(ends[0]), Descriptor(ends[1])};
  }

  // Appends what can be read now, and closes the pipe at its end.
  void drain_into(std::string& text) {
    std::array<char, 65536> buffer;
    const ssize_t count = read(reader.get(), buffer.data(), buffer.size());
    if (count > 0) text.append(buffer.data(), static_cast<std::size_t>(count));
    if (count == 0) reader.close();
  }
};

// A running program, which does not outlive this object.
class Child {
 public:
  Child(const Invocation& invocation, std::array<int, 3> streams, bool own_group)
      : own_group_(own_group) {
    watch_for_interrupts();
    throw_if_interrupted();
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
    if (own_group) posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    const ExecArrays arrays(invocation);
    const std::string& program = invocation.arguments.front();
    const int error = posix_spawnp(&id_, program.c_str(), &actions, &attributes, arrays.argv.data(),
                                   arrays.envp.data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail("cannot run {}: {}", program, error_text(error));
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // The child is reaped only here, so that its number cannot pass to a stranger before the kill.
  ~Child() {
    send(SIGKILL);
    waitpid(id_, nullptr, 0);
  }

  void send(int signal) const { kill(own_group_ ? -id_ : id_, signal); }

  // If the child has ended, says how.
  bool has_ended(Outcome& outcome) const {
    siginfo_t info{};
    if (waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0) {
      fail("cannot wait for a program: {}", error_text(errno));
    }
    if (info.si_pid == 0) return false;
    outcome.end = info.si_code == CLD_EXITED ? End::kExited : End::kSignalled;
    outcome.status = info.si_status + (info.si_code == CLD_EXITED ? 0 : 128);
    return true;
  }

 private:
  pid_t id_ = 0;
  bool own_group_;
};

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
    if (pipe_.writer && unsent().empty()) return {STDIN_FILENO, POLLIN, 0};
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

// Waits for events. The end of a child is not among them, but it usually follows within moments
// of its pipes closing: so the naps start short and grow.
class Waiter {
 public:
  template <std::size_t kCount>
  void wait(std::array<pollfd, kCount>& events) {
    const timespec nap{0, nanoseconds_};
    const bool idle = ppoll(events.data(), kCount, &nap, nullptr) == 0;
    nanoseconds_ = idle ? std::min(nanoseconds_ * 2, kLongest) : kShortest;
  }

 private:
  static constexpr long kShortest = 50'000, kLongest = 4'000'000;
  long nanoseconds_ = kShortest;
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
  Feeder feeder(input);
  Pipe out = Pipe::open();
  Pipe err = Pipe::open();
  const Child child(invocation, {feeder.stream(), out.writer.get(), err.writer.get()}, true);
  out.writer.close();
  err.writer.close();

  const Clock::time_point start = Clock::now();
  Outcome outcome;
  // The pipes may outlast the program: what its children print after it has gone counts too.
  for (Waiter waiter; out.reader || err.reader || !child.has_ended(outcome);) {
    std::array events{pollfd{out.reader.get(), POLLIN, 0}, pollfd{err.reader.get(), POLLIN, 0},
                      feeder.awaited(), pollfd{watch_for_interrupts(), POLLIN, 0}};
    waiter.wait(events);
    throw_if_interrupted();
    if (events[0].revents != 0) out.drain_into(outcome.out);
    if (events[1].revents != 0) err.drain_into(outcome.err);
    if (events[2].revents != 0) feeder.advance();

    const std::chrono::duration<double> elapsed = Clock::now() - start;
    const bool flooded = std::max(outcome.out.size(), outcome.err.size()) > limits.output;
    if (flooded || (limits.seconds > 0 && elapsed.count() > limits.seconds)) {
      outcome.end = flooded ? End::kTooMuchOutput : End::kTimedOut;
      outcome.status = 128 + SIGKILL;
      break;
    }
  }
  return outcome;
}

Outcome run_attached(const Invocation& invocation, bool keep_errors) {
  std::fflush(nullptr);
  Pipe err = keep_errors ? Pipe::open() : Pipe{};
  const Child child(invocation, {kInherit, kInherit, err.writer.get()}, false);
  err.writer.close();

  Outcome outcome;
  bool passed_on = false;
  for (Waiter waiter; err.reader || !child.has_ended(outcome);) {
    std::array events{pollfd{err.reader.get(), POLLIN, 0},
                      pollfd{passed_on ? -1 : watch_for_interrupts(), POLLIN, 0}};
    waiter.wait(events);
    if (events[0].revents != 0) err.drain_into(outcome.err);
    if (events[1].revents != 0) {
      child.send(pending_interrupt());
      passed_on = true;
    }
  }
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
