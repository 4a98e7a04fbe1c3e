// bobbin check-step: in a checked build, gcc runs each of its programs through this command.

#include <algorithm>

#include "toolchain/check/assembly.h"
#include "toolchain/cli/command.h"
#include "toolchain/support/process.h"

namespace bobbin::toolchain {
namespace {

class Step : public Command {
  void declare(Options& /*options*/) override {}

  int run(const Arguments& arguments) override {
    const Strings command = arguments.operands + arguments.for_program;
    const auto output = std::ranges::find(command, "-o");
    if (fs::path(command.front()).filename() != "cc1plus" || has(command, "-E") ||
        output + 1 >= command.end() || !output[1].ends_with(".s")) {
      replace_process({command});
    }
    const Outcome outcome = run_attached({command});
    if (outcome.succeeded()) write_file(output[1], prepared_for_checking(read_file(output[1])));
    return outcome.status;
  }
};

const Registration<Step> kStep({
    .name = "check-step",
    .summary = "Run one of gcc's programs for a checked build (gcc calls this itself)",
    .usage = "PROGRAM [ARGUMENTS...]",
    .details = "After the C++ compiler proper, it adds to the assembly what the checking runtime "
               "needs to know about static and thread_local variables.",
    .examples = "bobbin c++ --check -v -c pool.cpp",
    .operands = Operands::kProgram,
});

}  // namespace
}  // namespace bobbin::toolchain
