// The bobbin command: finds the subcommand, runs it, and turns trouble into one message.

#include <csignal>
#include <exception>

#include "toolchain/cli/help.h"
#include "toolchain/cli/parse.h"
#include "toolchain/support/error.h"
#include "toolchain/support/files.h"
#include "toolchain/support/interrupt.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

int run_command(const std::string& name, const Strings& words) {
  Strings names;
  for (const auto& [description, make] : registered_commands()) {
    names.emplace_back(description.name);
    if (description.name != name) continue;
    const std::unique_ptr<Command> command = make();
    Options options;
    command->declare(options);
    if (const auto arguments = parse(description, options, words)) return command->run(*arguments);
    fmt::print("{}", command_help(description, options));
    return 0;
  }
  fail("unknown command '{}'; the commands are {}", printable(name), join(names, ", "));
}

int dispatch(const fs::path& called_as, const Strings& words) {
  // Build systems want a compiler that is one word.
  if (called_as.filename() == "bobbin-cc") return run_command("cc", words);
  if (called_as.filename() == "bobbin-c++") return run_command("c++", words);

  if (words.empty()) {
    fmt::print(stderr, "{}", general_help());
    return kTrouble;
  }
  const std::string& first = words.front();
  if (first == "help" && words.size() > 1) return run_command(words[1], {"--help"});
  if (first == "help" || first == "--help" || first == "-h") {
    fmt::print("{}", general_help());
  } else if (first == "--version") {
    fmt::print("bobbin {}\n", BOBBIN_VERSION);
  } else {
    return run_command(first, {words.begin() + 1, words.end()});
  }
  return 0;
}

}  // namespace
}  // namespace bobbin::toolchain

int main(int argc, char** argv) {
  using namespace bobbin::toolchain;
  int status = kTrouble;
  try {
    status = dispatch(argv[0], {argv + 1, argv + argc});
    if (std::fflush(stdout) != 0) fail("cannot write the output: {}", error_text(errno));
  } catch (const std::exception& error) {
    status = kTrouble;
    if (pending_interrupt() == 0) report(error.what());
  }
  show_progress("");
  if (pending_interrupt() != 0) die_of(pending_interrupt());
  return status;
}
