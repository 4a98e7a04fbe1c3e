// bobbin compare: does a program behave the same on glibc and on Bobbin, and on every target?

#include "toolchain/cli/command.h"
#include "toolchain/compare/libm_layout.h"
#include "toolchain/compare/several.h"
#include "toolchain/support/error.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

constexpr std::size_t kOutputLimit = std::size_t{64} << 20;

int compare_on_one(Trial trial, RunSettings& settings) {
  show_progress("");
  trial.run(settings);
  const Comparison comparison = trial.against_glibc(trial.on_bobbin(), settings);
  fmt::print("{}", trial.details(comparison, "glibc", "Bobbin"));
  if (comparison.differs()) {
    fmt::print("{}\n", comparison.verdict());
    return 1;
  }
  const Outcome& seen = trial.on_glibc();
  fmt::print("{}: {} on stdout, {} on stderr, {}\n", comparison.verdict(),
             count_of(count_lines(seen.out), "line"), count_lines(seen.err), seen.ending());
  return 0;
}

class Compare : public Command {
  void declare(Options& options) override {
    toolchain_.declare(options, true);
    options.value("--ignore", "REGEX", &ignore_,
                  "Mask whatever matches within a line; may be repeated");
    options.value("--timeout", "SECONDS", &timeout_,
                  "Kill a run and its children after this long (default: 60; 0: never)");
  }

  int run(const Arguments& arguments) override {
    RunSettings settings{arguments.for_program, {timeout_, kOutputLimit}, Mask(ignore_)};
    const Targets targets = find_targets(toolchain_.arch);
    forbid_core_files();
    if (const auto program = given_program(arguments.operands)) {
      Trial trial(*program);
      if (!toolchain_.arch.empty() && targets != Targets{&trial.target()}) {
        fail("{} is a program for {}; to compare on other targets, give its sources",
             program->string(), trial.target().name);
      }
      warn_of_unknown_libm(trial.target());
      return compare_on_one(std::move(trial), settings);
    }

    const TemporaryFolder folder;
    const auto build = [&](const Target& target) {
      require_ready(target);
      warn_of_unknown_libm(target);
      show_progress(fmt::format("building for {}", target.name));
      return Trial(toolchain_.for_target(target), arguments.operands, folder / target.name);
    };
    return targets.size() == 1 ? compare_on_one(build(*targets.front()), settings)
                               : compare_on_several(targets, build, settings);
  }

  ToolchainOptions toolchain_;
  Strings ignore_;
  double timeout_ = 60;
};

const Registration<Compare> kCompare({
    .name = "compare",
    .summary = "Run a program on glibc and on Bobbin, and show whether they agree",
    .usage = "[COMPILER-FLAGS] FILE... [-- ARGUMENTS...]",
    .details = "The files are sources, which are compiled once and linked twice, or one dynamic "
               "program built by plain gcc. Both runs get the same arguments and input. Their "
               "stdout, stderr and exit status are compared.\n"
               "Before a difference is reported, glibc runs again. What varies between its own "
               "runs, such as addresses and times, is marked ~ and is no difference.\n"
               "Exits 0 for same, 1 for different and 2 for trouble.",
    .examples = "bobbin compare -std=c++23 -O2 pool.cpp -- --threads 4\n"
                "bobbin compare --arch all --ignore '0x[0-9a-f]+' layout.c\n"
                "bobbin compare ./program < input.txt",
    .operands = Operands::kCompilerArguments,
});

}  // namespace
}  // namespace bobbin::toolchain
