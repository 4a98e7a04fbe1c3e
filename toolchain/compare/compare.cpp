// bobbin compare: does a program behave the same on glibc and on Bobbin, and on every target?

#include <optional>

#include "toolchain/cli/command.h"
#include "toolchain/compare/libm_layout.h"
#include "toolchain/compare/trial.h"
#include "toolchain/support/error.h"
#include "toolchain/support/parallel.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

constexpr std::size_t kOutputLimit = std::size_t{64} << 20;
constexpr std::string_view kAddressHint =
    "Addresses do not vary under QEMU; if they are the difference, add --ignore '0x[0-9a-f]+'.\n";

std::string verdict_of(const Comparison& comparison, std::size_t width = 0) {
  return paint(comparison.differs() ? Style::kRed : Style::kGreen,
               fmt::format("{:{}}", comparison.verdict(), std::max<std::size_t>(width, 1)));
}

void print_details(const Trial& trial, const Comparison& comparison, const std::string& details) {
  fmt::print("{}", details);
  if (comparison.differs() && !is_host(trial.target()) && contains(details, "0x")) {
    fmt::print("{}", kAddressHint);
  }
}

int compare_on_one(Trial& trial, RunSettings& settings) {
  trial.run(settings);
  const Comparison comparison = trial.against_glibc(trial.on_bobbin(), settings);
  print_details(trial, comparison, comparison.details("glibc", "Bobbin"));
  const Outcome& seen = trial.on_glibc();
  if (comparison.differs()) {
    fmt::print("{}\n", verdict_of(comparison));
  } else {
    fmt::print("{}: {} on stdout, {} on stderr, {}\n", verdict_of(comparison),
               count_of(split_lines(seen.out).size(), "line"), split_lines(seen.err).size(),
               seen.ending());
  }
  return comparison.differs() ? 1 : 0;
}

// Targets are compared with the first by their runs on glibc, so that a fault of Bobbin's shows in
// one column only.
int compare_on_several(std::vector<std::optional<Trial>>& trials, RunSettings& settings) {
  constexpr std::size_t kColumn = 40;
  Trial& first = *trials.front();
  const std::string first_name(first.target().name);
  std::string table = paint(
      Style::kBold, fmt::format("{:10}{:{}}  against {}{}", "target", "Bobbin against glibc",
                                kColumn, first_name, is_host(first.target()) ? " (the host)" : ""));
  bool differs = false;
  const auto note = [&](const Trial& trial, const Comparison& comparison, std::string_view left,
                        std::string_view right) {
    if (!comparison.differs()) return;
    differs = true;
    fmt::print("{}\n", paint(Style::kBold, fmt::format("== {} against {} ==", right, left)));
    print_details(trial, comparison, comparison.details(left, right));
  };
  for (std::optional<Trial>& trial : trials) {
    const std::string name(trial->target().name);
    show_progress("running on " + name);
    trial->run(settings);
    const Comparison runtimes = trial->against_glibc(trial->on_bobbin(), settings);
    const Comparison targets = first.against_glibc(trial->on_glibc(), settings);
    show_progress("");
    note(*trial, runtimes, "glibc", "Bobbin on " + name);
    note(*trial, targets, first_name, name);
    table += fmt::format("\n{:10}{}  {}", name, verdict_of(runtimes, kColumn),
                         &*trial == &first ? "-" : verdict_of(targets));
  }
  fmt::print("{}\n", table);
  return differs ? 1 : 0;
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
      return compare_on_one(trial, settings);
    }

    for (const Target* target : targets) require_ready(*target);
    const TemporaryFolder folder;
    std::vector<std::optional<Trial>> trials(targets.size());
    parallel_for(targets.size(), [&](std::size_t index) {
      const Target& target = *targets[index];
      warn_of_unknown_libm(target);
      show_progress(fmt::format("building for {}", target.name));
      try {
        trials[index].emplace(toolchain_.for_target(target), arguments.operands,
                              folder / target.name);
      } catch (const Error& error) {
        if (index == 0) throw;
        fail("on {}, {}", target.name, error.what());
      }
    });
    show_progress("");
    return trials.size() == 1 ? compare_on_one(*trials.front(), settings)
                              : compare_on_several(trials, settings);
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
    .examples = "bobbin compare -std=c++20 -O2 pool.cpp -- --threads 4\n"
                "bobbin compare --arch all --ignore '0x[0-9a-f]+' layout.c\n"
                "bobbin compare ./program < input.txt",
    .operands = Operands::kCompilerArguments,
});

}  // namespace
}  // namespace bobbin::toolchain
