// bobbin suite: the options, and where the results go.

#include "toolchain/cli/command.h"
#include "toolchain/driver/installation.h"
#include "toolchain/driver/report_file.h"
#include "toolchain/driver/toolchain.h"
#include "toolchain/html/pages.h"
#include "toolchain/suite/runner.h"
#include "toolchain/suite/table.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

void print_now(const std::string& text) {
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

class Suite : public Command {
  void declare(Options& options) override {
    declare_arch(options, arch_, true);
    options.value("--show", "NAME", &show_, "Print a scenario's lesson, sources and both outputs");
    options.flag("--list", list_, "List the scenarios without running them");
    options.flag("--json", json_, "Print the results as JSON instead of a table");
    options.value("--junit", "FILE", &junit_, "Also write the results as JUnit XML");
    options.value("--html", "FILE", &html_, "Also write a page with the grid of results");
    options.flag("--full", settings_.full,
                 "Run every cell of the matrix that can affect a scenario");
    for (std::size_t index = 0; const Axis& axis : axes()) {
      options.value("--" + axis.name, "NAME", &settings_.chosen[index++],
                    axis.meaning + ": " + join(axis.values, ", "), axis.values);
    }
    options.flag("--check", settings_.check, "Use the checking runtime, which must report nothing");
    options.value("--timeout", "SECONDS", &settings_.timeout,
                  "Kill a run after this long (default: 60; 0: never)");
    options.value("-j,--jobs", "N", &settings_.jobs,
                  "Work on N scenarios at once (default: two per processor)");
    options.flag("--no-cache", settings_.no_cache, "Build everything afresh, and keep nothing");
    options.value("--scenarios", "FOLDER", &folder_,
                  "Use the scenarios in this folder instead of Bobbin's own");
  }

  int run(const Arguments& arguments) override {
    settings_.chosen = checked_choice(settings_.chosen);
    SuiteResults suite;
    suite.targets = find_targets(arch_);
    suite.scenarios = load_scenarios(
        folder_.empty() ? share_folder() / "scenarios" : fs::path(folder_),
        show_.empty() ? arguments.operands : arguments.operands + Strings{show_}, !show_.empty());
    if (list_) return list(suite.scenarios);
    // Whatever is amiss should show now, not after minutes of work.
    for (const Target* target : suite.targets) require_ready(*target);
    start_report("--junit", junit_);
    start_report("--html", html_);

    const Table table(suite, settings_.full);
    const bool tabulate = !json_ && show_.empty();
    if (tabulate) print_now(table.heading());
    run_suite(suite, settings_, [&](std::span<const Result> results) {
      if (!json_) print_now(tabulate ? table.row(results) : show_scenario(results));
    });
    if (tabulate) print_now(table.ending());
    if (json_) print_now(suite_json(suite));
    if (!junit_.empty()) write_file(junit_, suite_junit(suite));
    if (!html_.empty()) write_file(html_, html::suite_page(suite));

    const Tally sum = tally(suite.results);
    if (sum.passed + sum.failed == 0) fail("nothing was tested: {}", suite.results.front().reason);
    return sum.failed > 0 ? 1 : 0;
  }

  static int list(const std::vector<Scenario>& scenarios) {
    for (const Scenario& scenario : scenarios) {
      const std::string lesson = join(split(scenario.lesson), " ") + ' ';
      fmt::print("{:34} {:8} {}\n", printable(scenario.name), join(scenario.covers, " "),
                 printable(trim(lesson.substr(0, std::min(lesson.find(". "), lesson.size()) + 1))));
    }
    return 0;
  }

  SuiteSettings settings_;
  std::string arch_, show_, junit_, html_, folder_;
  bool list_ = false;
  bool json_ = false;
};

const Registration<Suite> kSuite({
    .name = "suite",
    .summary = "Run the scenarios on Bobbin and on glibc",
    .usage = "[PATTERN...]",
    .details = "A scenario is a small program with its right output and a lesson. Each runtime is "
               "judged against that output. Exits 1 if Bobbin is wrong; where only glibc is, the "
               "row says why.\n"
               "A pattern is a part of a name, a glob, or a numbered behaviour such as A1.",
    .examples = "bobbin suite\n"
                "bobbin suite --arch all 'dlclose-*'\n"
                "bobbin suite --show A1\n"
                "bobbin suite --full --compiler clang --linker mold --junit results.xml",
});

}  // namespace
}  // namespace bobbin::toolchain
