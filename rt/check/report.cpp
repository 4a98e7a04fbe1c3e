#include "rt/check/report.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "loader/address_map.h"
#include "rt/base/services.h"
#include "rt/check/libraries.h"
#include "rt/check/protocol.h"
#include "rt/kernel/fatal.h"

namespace bobbin::check {
namespace {

constinit kernel::Lock lock;
constinit Text<32 * kKiB> text = Text<32 * kKiB>::zeroed();

// Returns the command's exit status. We are PREFIX/lib/bobbin/TARGET/check/libbobbin.so.
int symbolize() {
  Path command;
  command.add(loader::libraries.runtime->origin(), "/../../../../bin/bobbin");
  const char* arguments[] = {command.c_str(), "symbolize", nullptr};
  const kernel::SignalsBlocked blocked;  // keeps the program's handler from reaping the child
  const kernel::Result child(arch::clone_process(SIGCHLD));
  if (child.value() == 0) {
    // The new file takes the lowest free descriptor, which is then the standard input.
    kernel::call(__NR_close, STDIN_FILENO);
    kernel::call(__NR_memfd_create, "report", 0);
    kernel::call(__NR_write, STDIN_FILENO, text.c_str(), text.view().size());
    kernel::call(__NR_lseek, STDIN_FILENO, 0, SEEK_SET);
    kernel::call(__NR_execve, command.c_str(), &arguments[0], &arguments[2]);
    kernel::exit_process(127);
  }
  if (!child.ok()) return 127;
  // If the program ignores SIGCHLD the wait fails, but only once the child has ended.
  int status = 0;
  kernel::call(__NR_wait4, child.value(), &status, 0, nullptr);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 127;
}

}  // namespace

Report::Report(std::string_view kind) : text_(text) {
  lock.lock();
  if (stdio::flush_at_exit) stdio::flush_at_exit();
  text_.clear();
  text_.add("bobbin: ", kind, ": ");
}

Report::~Report() { lock.unlock(); }

Report& Report::thread(std::uint32_t number) {
  return number == 1 ? say("the main thread") : say("thread ", number);
}

Report& Report::access(const Access& access) {
  thread(access.event.thread);
  if (access.size == 0) return say(" accesses part");
  return say(access.write ? " writes " : " reads ", access.size,
             access.size == 1 ? " byte" : " bytes");
}

Report& Report::at(std::string_view what, Event event) {
  if (event.thread == 0) return *this;
  say("\n  ", what, " ").thread(event.thread);
  if (!event.trace) return *this;
  for (const Word address : event.trace->frames()) frame(address, event.trace->epoch);
  return *this;
}

Report& Report::frame(Word return_address, std::uint64_t epoch, std::size_t line) {
  const Code code = code_at(return_address, epoch);
  const bool ours = code.path == loader::libraries.runtime->absolute_path;
  if (code.path && !ours) say("\n", kFrameLine, code.vaddr, " ", line, " ", code.path);
  return *this;
}

Report& Report::declaration(const char* path, const char* symbol) {
  return say("\n", kVariableLine, symbol, " ", path);
}

void Report::finish(std::string_view cure) {
  say("\n  ", cure, "\n");
  const int status = symbolize();
  if (status == kLegalAfterAll) return;
  if (status != 0) kernel::call(__NR_write, STDERR_FILENO, text_.c_str(), text_.view().size());
  kernel::exit_process(1);
}

}  // namespace bobbin::check
