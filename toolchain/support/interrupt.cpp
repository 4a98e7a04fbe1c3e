#include "toolchain/support/interrupt.h"

#include <sys/eventfd.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <initializer_list>

namespace bobbin::toolchain {
namespace {

std::atomic<int> arrived;
std::atomic<int> event{-1};

void mark(int signal) {
  const int saved = errno;
  arrived = signal;
  eventfd_write(event, 1);
  errno = saved;
}

int install_handlers() {
  event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
  std::signal(SIGCHLD, SIG_DFL);  // if our parent ignored it, we could not wait for a child
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = mark;
    action.sa_flags = SA_RESTART;
    sigaction(signal, &action, nullptr);
  }
  return event;
}

}  // namespace

int watch_for_interrupts() {
  static const int descriptor = install_handlers();
  return descriptor;
}

int pending_interrupt() { return arrived; }

void throw_if_interrupted() {
  if (arrived != 0) throw Interrupted();
}

void die_of(int signal) {
  std::fflush(nullptr);
  const rlimit no_core{};
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  _exit(128 + signal);
}

}  // namespace bobbin::toolchain
