#include "toolchain/compare/trial.h"

#include "toolchain/driver/elf_file.h"
#include "toolchain/support/error.h"
#include "toolchain/support/parallel.h"
#include "toolchain/support/stopwatch.h"

namespace bobbin::toolchain {
namespace {

// A time in whole milliseconds can come out the same twice by chance, so quick programs get more
// runs in which to show what varies.
constexpr std::size_t kMostGlibcRuns = 8;
constexpr double kSecondsForReruns = 2;

// QEMU adds a line of its own when a signal ends the program.
void drop_emulator_notice(Outcome& outcome) {
  const std::size_t at = outcome.err.rfind("qemu: uncaught target signal");
  if (outcome.end == Outcome::End::kSignalled && at != std::string::npos) outcome.err.erase(at);
}

}  // namespace

Trial::Trial(const Toolchain& toolchain, const Strings& arguments, const fs::path& folder)
    : target_(toolchain.target) {
  const Objects objects(toolchain, arguments, folder);
  name_ = "./" + objects.name();
  parallel_for(kRuntimes.size(),
               [&](std::size_t side) { programs_[side] = objects.link(kRuntimes[side]); });
}

Trial::Trial(const fs::path& program)
    : target_(&ElfFile(program).target()), programs_{program, program}, name_(program) {
  for (const Runtime runtime : kRuntimes) on_runtime(runtime, {program});  // refuse before any run
}

Outcome Trial::run_on(Runtime runtime, RunSettings& settings) const {
  const fs::path& program = programs_[static_cast<std::size_t>(runtime)];
  const Launch launch{.program = program, .arguments = settings.arguments, .name = name_};
  Outcome outcome = capture(on_runtime(runtime, launch), settings.limits, &settings.input);
  drop_emulator_notice(outcome);
  if (outcome.end == Outcome::End::kTooMuchOutput) return outcome;
  for (std::string* text : {&outcome.out, &outcome.err}) {
    // That the two programs lie in different folders is our doing, not theirs.
    if (programs_.front() != programs_.back())
      *text = replace_all(*text, program.parent_path().native(), ".");
    *text = settings.mask.apply(std::move(*text));
  }
  return outcome;
}

void Trial::run(RunSettings& settings) {
  glibc_runs_.push_back(run_on(Runtime::kGlibc, settings));
  bobbin_run_ = run_on(Runtime::kBobbin, settings);
  if (on_glibc().finished() || on_bobbin().finished()) return;
  if (on_glibc().end == Outcome::End::kTimedOut) {
    fail("{} timed out on both runtimes ({}) and was killed after {} s; --timeout allows more",
         name_, target_->name, settings.limits.seconds);
  }
  fail("{} printed more than {} MiB, the most output that can be compared, and was killed", name_,
       settings.limits.output >> 20);
}

Comparison Trial::against_glibc(const Outcome& outcome, RunSettings& settings) {
  while (true) {
    const Stopwatch stopwatch;
    Comparison comparison(glibc_runs_, outcome);
    const bool settled = !comparison.differs() || !outcome.finished() || !on_glibc().finished();
    if (settled || glibc_runs_.size() == kMostGlibcRuns || seconds_rerunning_ > kSecondsForReruns) {
      return comparison;
    }
    Outcome again = run_on(Runtime::kGlibc, settings);
    seconds_rerunning_ += stopwatch.seconds();
    if (!again.finished()) return comparison;  // half an output would excuse anything
    glibc_runs_.push_back(std::move(again));
  }
}

std::string Trial::details(const Comparison& comparison, std::string_view left_title,
                           std::string_view right_title) const {
  std::string text = comparison.details(left_title, right_title);
  if (comparison.differs() && !is_host(*target_) && text.contains("0x")) {
    text +=
        "Addresses do not vary under QEMU; if they are the difference, add --ignore "
        "'0x[0-9a-f]+'.\n";
  }
  return text;
}

}  // namespace bobbin::toolchain
