// bobbin check: builds a program against the checking runtime, and runs it.

#include "toolchain/check/checked_build.h"
#include "toolchain/driver/build.h"
#include "toolchain/driver/elf_file.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

class Check : public Command {
  void declare(Options& options) override { options_.declare(options); }

  int run(const Arguments& arguments) override {
    const TemporaryFolder folder;
    Launch launch = launch_of(arguments.operands, folder.path());
    launch.arguments = arguments.for_program;
    launch.runtime = Toolchain{&ElfFile(launch.program).target()}.runtime_folder() / kCheckFolder;
    return run_attached(on_runtime(Runtime::kBobbin, launch)).status;
  }

  Launch launch_of(const Strings& operands, const fs::path& folder) const {
    if (const auto program = given_program(operands)) {
      if (fs::path(ElfFile(*program).interpreter()).parent_path().filename() != kCheckFolder) {
        fail("{}: was not built for checking; give its sources, or use 'bobbin c++ --check'",
             program->string());
      }
      return {*program};
    }
    if (operands.empty()) fail("no input file; name a C or C++ source");
    Toolchain toolchain = options_.chosen();
    require_ready(*toolchain.target);
    const Strings checked = with_checks(toolchain, operands);
    const Objects objects(toolchain, checked, folder);
    return {.program = objects.link(Runtime::kBobbin), .name = "./" + objects.name()};
  }

  ToolchainOptions options_;
};

const Registration<Check> kCheck({
    .name = "check",
    .summary = "Run a program and stop at its first use of a dead object",
    .usage = "[COMPILER-FLAGS] FILE... [-- ARGUMENTS...]",
    .details = "Catches use-after-destruction, use-after-thread-exit, use-after-unload, "
               "use-after-scope, use-after-free, double-free, invalid-free, new-delete-mismatch "
               "and heap-overflow. The first fault is reported on standard error, with exit status "
               "1. A clean program keeps its own output and status.\n"
               "For libraries, or your own build system, use 'bobbin c++ --check'.",
    .examples = "bobbin check -std=c++23 pool.cpp -- --threads 4\n"
                "bobbin check --arch riscv64 -O2 pool.cpp",
    .operands = Operands::kCompilerArguments,
});

}  // namespace
}  // namespace bobbin::toolchain
