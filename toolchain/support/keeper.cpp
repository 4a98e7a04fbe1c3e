#include "toolchain/support/keeper.h"

#include <sys/prctl.h>
#include <sys/wait.h>

#include <cstdio>

#include "toolchain/support/pipe.h"

namespace bobbin::toolchain {
namespace {

// The keeper passes on any other signal that its owner sends.
constexpr int kKillAll = SIGUSR1;

sigset_t all_signals() {
  sigset_t all;
  sigfillset(&all);
  return all;
}

// The keeper tells two numbers: how the start went, and how the program ended.
void tell(int news, int number) {
  [[maybe_unused]] const ssize_t count = write(news, &number, sizeof number);
}

int hear(const Descriptor& news, int if_keeper_was_killed) {
  int number = 0;
  return read(news.get(), &number, sizeof number) == sizeof number ? number : if_keeper_was_killed;
}

// Returns how many it killed. Nobody else can reap them, so no number has passed to a stranger.
int kill_children() {
  std::FILE* children = std::fopen("/proc/thread-self/children", "re");
  if (children == nullptr) return 0;
  int killed = 0;
  for (pid_t child = 0; std::fscanf(children, "%d", &child) == 1;) {
    if (kill(child, SIGKILL) == 0) ++killed;
  }
  std::fclose(children);
  return killed;
}

void watch(pid_t owner, pid_t program, int news) {
  const sigset_t all = all_signals();
  bool running = true;
  for (siginfo_t signal{}; getppid() == owner;) {
    if (sigwaitinfo(&all, &signal) < 0) continue;
    if (signal.si_pid == owner && signal.si_signo == kKillAll) break;
    if (signal.si_pid == owner && running) kill(program, signal.si_signo);
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended != program) continue;
      running = false;
      tell(news, status);
    }
  }
  if (running) kill(-program, SIGKILL);  // a whole group at once, so that it cannot fork meanwhile
}

// The whole life of the keeper. All signals are blocked.
[[noreturn]] void keep(pid_t owner, const Keeper::Spawn& spawn, const sigset_t& mask, int news) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, kKillAll);
  pid_t program = 0;
  const int error = spawn(program, mask);
  setpgid(0, 0);  // out of reach of a SIGKILL for the owner's group
  // Our copies of the owner's pipes would keep them from ever ending.
  dup2(news, 0);
  closefrom(1);
  tell(0, error);
  if (error == 0) watch(owner, program, 0);
  while (int dying = kill_children()) {
    while (dying-- > 0) wait(nullptr);
  }
  _exit(0);
}

}  // namespace

Keeper::Keeper(const Spawn& spawn) {
  Pipe news = Pipe::open();
  const pid_t owner = getpid();
  const sigset_t all = all_signals();
  sigset_t mask;
  pthread_sigmask(SIG_SETMASK, &all, &mask);
  id_ = fork();
  if (id_ == 0) keep(owner, spawn, mask, news.writer.get());
  const int error = errno;
  pthread_sigmask(SIG_SETMASK, &mask, nullptr);
  if (id_ < 0) fail("cannot start a process: {}", error_text(error));
  news.writer.close();
  news_ = std::move(news.reader);
  spawn_error_ = hear(news_, 0);
}

Keeper::~Keeper() {
  kill(id_, kKillAll);
  waitpid(id_, nullptr, 0);
}

int Keeper::take_status() {
  const int status = hear(news_, W_EXITCODE(0, SIGKILL));
  news_.close();
  return status;
}

}  // namespace bobbin::toolchain
