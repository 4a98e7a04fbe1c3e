#include "toolchain/suite/runner.h"

#include <fmt/core.h>

#include <mutex>

#include "toolchain/suite/builder.h"
#include "toolchain/support/parallel.h"
#include "toolchain/support/stopwatch.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

using State = Side::State;
constexpr std::size_t kOutputLimit = std::size_t{1} << 20;

bool only_says_that_the_link_failed(const std::string& line) {
  return line.starts_with("collect2") || line.contains("linker command failed");
}

// The line of a tool's messages that best says what went wrong, without the paths before it.
std::string gist(const std::string& messages) {
  const Strings lines = split(messages, "\n");
  for (const char* phrase :
       {"bobbin: ", "undefined ", "unknown reloc", "cannot ", "fatal: ", "error: "}) {
    for (const std::string& line : lines) {
      const std::size_t at = line.find(phrase);
      if (at != std::string::npos && !only_says_that_the_link_failed(line)) {
        return printable(line.substr(at));
      }
    }
  }
  return lines.empty() ? "" : printable(lines.front());
}

Side try_runtime(Builder& builder, const Result& result, Runtime runtime, const fs::path& folder,
                 const SuiteSettings& settings) {
  const Scenario& scenario = *result.scenario;
  try {
    builder.build(scenario, *result.target, result.cell, runtime, folder);
  } catch (const BuildFailure& failure) {
    return {State::kNotBuilt, "does not build", {.status = 1, .err = failure.what()}};
  }
  const Launch launch{.program = "./main", .environment = scenario.environment, .folder = folder};
  Side side{State::kWrong, "",
            capture(on_runtime(runtime, launch), {settings.timeout, kOutputLimit})};
  if (settings.check && runtime == Runtime::kBobbin && !scenario.check_note.empty()) {
    // Its output is bound to differ, so all that counts is an ending with no report.
    if (side.outcome.end != Outcome::End::kExited) side.fault = side.outcome.ending();
    if (('\n' + side.outcome.err).contains("\nbobbin: ")) side.fault = "a report";
  } else if (!side.outcome.finished() || side.outcome.status != scenario.status) {
    side.fault = side.outcome.ending();
  } else if (side.outcome.out != result.expected) {
    side.fault = "wrong output";
  }
  if (side.fault.empty()) side.state = State::kRight;
  return side;
}

// In its usual cell a scenario has no excuse. In another, glibc is the witness for the tools.
void pass_verdict(Result& result) {
  const bool usual = result.cell == usual_cell(*result.scenario);
  const bool glibc_fails_too =
      result.glibc.state == State::kWrong && result.scenario->glibc_note.empty();
  if (result.bobbin.right()) {
    result.verdict = Verdict::kPassed;
  } else if (!usual && result.glibc.state == State::kNotBuilt &&
             result.bobbin.state == State::kNotBuilt) {
    result.verdict = Verdict::kSkipped;
    result.reason = gist(result.glibc.outcome.err);
  } else if (result.bobbin.state == State::kNotBuilt) {
    result.verdict = Verdict::kFailed;
    result.reason = "does not build: " + gist(result.bobbin.outcome.err);
  } else {
    result.verdict = glibc_fails_too && !usual ? Verdict::kToolchainFault : Verdict::kFailed;
    result.reason = result.bobbin.fault;
    if (glibc_fails_too) {
      result.reason += fmt::format("; glibc fails too, so {}the toolchain or QEMU is at fault",
                                   usual ? "the scenario, " : "");
    }
  }
}

void run_one(Builder& builder, const Cache& cache, Result& result, const SuiteSettings& settings) {
  result.reason = misfit(*result.scenario, result.cell);
  if (result.scenario->needs_descriptors && result.target->descriptor_dialect.empty()) {
    result.reason = fmt::format("{} has no TLS descriptors", result.target->name);
  }
  if (settings.check && result.cell[kCompilerAxis] != "gcc") result.reason = "checking needs gcc";
  if (!result.reason.empty()) return;

  const Stopwatch stopwatch;
  const TemporaryFolder folder(cache.scratch());
  result.expected = result.scenario->expected_output(*result.target);
  result.glibc = try_runtime(builder, result, Runtime::kGlibc, folder / "glibc", settings);
  result.bobbin = try_runtime(builder, result, Runtime::kBobbin, folder / "bobbin", settings);
  pass_verdict(result);
  result.seconds = stopwatch.seconds();
}

// Results come in any order, and are handed on in the right one.
class Progress {
 public:
  Progress(std::span<const Result> results, const ScenarioDone& done)
      : results_(results), done_(done), finished_(results.size()) {}

  void finish(std::size_t index) {
    const std::lock_guard lock(mutex_);
    finished_[index] = true;
    show_progress("");
    while (next_ < results_.size() && finished_[next_]) {
      if (++next_ < results_.size() && results_[next_].scenario == results_[shown_].scenario)
        continue;
      done_(results_.subspan(shown_, next_ - shown_));
      shown_ = next_;
    }
    if (++count_ == results_.size()) return;
    show_progress(fmt::format("[{}/{}] {}", count_, results_.size(), results_[next_].title()));
  }

 private:
  std::span<const Result> results_;
  const ScenarioDone& done_;
  std::mutex mutex_;
  std::vector<bool> finished_;
  std::size_t count_ = 0;
  std::size_t next_ = 0;   // the first that is not finished
  std::size_t shown_ = 0;  // the first that has not been handed on
};

}  // namespace

void run_suite(SuiteResults& suite, const SuiteSettings& settings, const ScenarioDone& done) {
  const Stopwatch stopwatch;
  for (const Scenario& scenario : suite.scenarios) {
    for (const Target* target : suite.targets) {
      for (const Cell& cell : cells_of(scenario, settings.chosen, settings.full)) {
        suite.results.push_back({&scenario, target, cell});
      }
    }
  }
  forbid_core_files();
  const Cache cache(settings.no_cache ? fs::path() : Cache::usual_folder());
  Builder builder(cache, settings.check);
  Progress progress(suite.results, done);
  // Many scenarios spend their time asleep, some in a deadlock of glibc's.
  const std::size_t workers =
      settings.jobs > 0 ? static_cast<std::size_t>(settings.jobs) : 2 * usable_processors();
  parallel_for(
      suite.results.size(),
      [&](std::size_t index) {
        run_one(builder, cache, suite.results[index], settings);
        progress.finish(index);
      },
      workers);
  suite.compiled = builder.compiled();
  suite.seconds = stopwatch.seconds();
}

}  // namespace bobbin::toolchain
