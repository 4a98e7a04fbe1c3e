// Running other programs. Arguments never pass through a shell.
#pragma once

#include <string>

#include "toolchain/support/files.h"
#include "toolchain/support/shared_input.h"
#include "toolchain/support/text.h"

namespace bobbin::toolchain {

struct Invocation {
  Strings arguments{};    // the first names the program, which is looked for in PATH
  Strings environment{};  // NAME=VALUE, on top of ours
  fs::path folder{};      // the working folder; ours if empty
  std::string name{};     // argv[0], if not the first argument
};

struct Limits {
  double seconds = 0;                          // 0: no limit
  std::size_t output = std::size_t{16} << 20;  // bytes, for each stream
};

struct Outcome {
  enum class End { kExited, kSignalled, kTimedOut, kTooMuchOutput };

  End end = End::kExited;
  int status = 0;  // as a shell gives it: the exit status, or 128 plus the signal
  std::string out{};
  std::string err{};

  bool succeeded() const { return end == End::kExited && status == 0; }
  // False if we had to kill it.
  bool finished() const { return end == End::kExited || end == End::kSignalled; }
  // "exit 3", "SIGSEGV", "timed out" or "too much output".
  std::string ending() const;
};

// Runs a program in a process group of its own and collects what it prints. Past a limit, on
// Ctrl-C and when it has ended, all that it started is killed. Its input is empty unless given.
Outcome capture(const Invocation& invocation, const Limits& limits = {},
                SharedInput* input = nullptr);

// Runs a program on our own input, output and terminal, and waits for it. A signal that would end
// us is passed on, and only then are its descendants killed once it has ended. With `keep_errors`,
// its standard error is collected instead of shown.
Outcome run_attached(const Invocation& invocation, bool keep_errors = false);

// Becomes the program. No destructor runs, so there must be no temporary folder.
[[noreturn]] void replace_process(const Invocation& invocation);

// Programs that we start from now on leave no core file when they crash.
void forbid_core_files();

}  // namespace bobbin::toolchain
