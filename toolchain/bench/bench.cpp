// bobbin bench: the options, and the order of the runs.

#include <cstdlib>

#include "toolchain/bench/contenders.h"
#include "toolchain/bench/results.h"
#include "toolchain/cli/command.h"
#include "toolchain/driver/installation.h"
#include "toolchain/support/error.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain::bench {
namespace {

constexpr Limits kLimits{.seconds = 60};

void take_sample(Series& series, const Invocation& invocation) {
  const Outcome outcome = capture(invocation, kLimits);
  const double figure = std::strtod(outcome.out.c_str(), nullptr);
  if (outcome.succeeded() && figure > 0) return series.samples.push_back(figure);
  series.samples.clear();
  series.failure = outcome.succeeded() ? "printed no figure" : outcome.ending();
  if (!outcome.err.empty()) series.failure += fmt::format(": {}", trim(outcome.err));
}

// The contenders take turns, and each round another goes first, so that whatever else the machine
// is doing falls on all alike.
void run_round(RowResult& result, const Contenders& contenders, std::size_t round) {
  for (std::size_t turn = 0; turn < result.series.size(); ++turn) {
    Series& series = result.series[(round + turn) % result.series.size()];
    if (!series.failure.empty()) continue;
    take_sample(series, contenders.invocation(result.row, series.contender));
  }
}

class Bench : public Command {
  void declare(Options& options) override {
    options.flag("--list", list_, "Describe the benchmarks without running them");
    options.flag("--json", json_, "Print the results, with every sample, as JSON");
    options.value(
        "--rounds", "N", &rounds_,
        "Run each benchmark N times on each contender (default: 31 for the goal, else 7)");
    options.value("--keep", "FOLDER", &keep_,
                  "Build in FOLDER and leave the programs, to profile them");
  }

  int run(const Arguments& arguments) override {
    Plan plan = load_plan(share_folder() / "bench");
    select_rows(plan, arguments.operands);
    if (list_) return list(plan);
    require_ready(host_target());
    forbid_core_files();

    const TemporaryFolder temporary;
    const fs::path folder = fs::absolute(keep_.empty() ? temporary.path() : fs::path(keep_));
    fs::create_directories(folder);
    const Contenders contenders(plan, folder);

    std::vector<GroupResult> results;
    for (const Group& group : plan.groups) {
      if (!results.empty()) show("\n");
      show(table_heading(group));
      results.push_back(measure_group(group, contenders));
    }
    if (const Strings absent = contenders.absent(); !absent.empty()) {
      show(fmt::format("\nNot installed, so left out: {}\n", join(absent, ", ")));
    }
    if (json_) std::fputs(json_report(results).c_str(), stdout);
    if (!failed_.empty()) fail("could not measure {}", join(failed_, ", "));
    return 0;
  }

  // Each round visits every row. A busy second then spoils one sample of each, not all of one's.
  GroupResult measure_group(const Group& group, const Contenders& contenders) {
    const int usual_rounds = group.mean_target != 0 ? 31 : 7;
    const auto rounds = static_cast<std::size_t>(rounds_ != 0 ? rounds_ : usual_rounds);
    GroupResult result{group};
    for (const Row& row : group.rows) {
      RowResult& added = result.rows.emplace_back(row, std::vector<Series>());
      for (const std::string& name : contenders.of(row)) added.series.push_back({name});
    }
    for (std::size_t round = 0; round < rounds; ++round) {
      for (RowResult& each : result.rows) {
        show_progress(fmt::format("round {} of {}: {}", round + 1, rounds, each.row.name));
        run_round(each, contenders, round);
      }
    }
    for (const RowResult& each : result.rows) {
      if (!each.ratio()) failed_.push_back(each.row.name);
      show(table_row(result, each));
    }
    show(table_ending(result));
    return result;
  }

  void show(const std::string& text) const {
    show_progress("");
    if (json_) return;
    std::fputs(text.c_str(), stdout);
    std::fflush(stdout);
  }

  static int list(const Plan& plan) {
    for (const Group& group : plan.groups) {
      for (const Row& row : group.rows) {
        fmt::print("{:7} {:23} {:48} {}\n", group.name, row.name, row.work, join(row.command, " "));
      }
    }
    return 0;
  }

  std::string keep_;
  Strings failed_;
  int rounds_ = 0;
  bool list_ = false;
  bool json_ = false;
};

const Registration<Bench> kBench({
    .name = "bench",
    .summary = "Time Bobbin beside glibc, musl, mimalloc and jemalloc",
    .usage = "[PATTERN...]",
    .details =
        "Builds each benchmark once, links it against each runtime, and runs them in turn on this "
        "machine. A row gives the median, the spread, and the median ratio of glibc's figure to "
        "Bobbin's: above 1, Bobbin is faster or smaller. Only figures from one run can be "
        "compared. Exits 0 whether or not the targets are met.\n"
        "A pattern is a part of a name, a glob, or a group: goal, others, price or memory.",
    .examples = "bobbin bench goal\n"
                "bobbin bench malloc --rounds 51\n"
                "bobbin bench --json > results.json\n"
                "bobbin bench thread-create --keep /tmp/programs",
});

}  // namespace
}  // namespace bobbin::toolchain::bench
