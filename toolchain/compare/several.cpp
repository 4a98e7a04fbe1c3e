#include "toolchain/compare/several.h"

#include <algorithm>
#include <optional>

#include "toolchain/support/error.h"
#include "toolchain/support/parallel.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

constexpr std::size_t kColumn = 40;

struct Entry {
  std::string name;
  std::optional<Trial> trial;  // empty after trouble
  std::string trouble;
  std::string verdicts;

  // `what` is for the table.
  void attempt(std::string_view what, const std::function<void()>& step) {
    try {
      step();
    } catch (const Error& error) {
      trial.reset();
      trouble = error.what();
      verdicts = paint(Style::kYellow, fmt::format("trouble: {}", what));
    }
  }
};

// Targets are compared with the first by their runs on glibc, so that a fault of Bobbin's shows in
// one column only. Returns whether anything differs.
bool judge(Entry& entry, Entry& first, RunSettings& settings) {
  Trial& trial = *entry.trial;
  const Comparison runtimes = trial.against_glibc(trial.on_bobbin(), settings);
  const Comparison targets = first.trial->against_glibc(trial.on_glibc(), settings);
  show_progress("");
  const auto show = [&](const Comparison& comparison, std::string_view left,
                        std::string_view right) {
    if (!comparison.differs()) return;
    fmt::print("{}\n{}", paint(Style::kBold, fmt::format("== {} against {} ==", right, left)),
               trial.details(comparison, left, right));
  };
  show(runtimes, "glibc", "Bobbin on " + entry.name);
  show(targets, first.name, entry.name);
  entry.verdicts = runtimes.verdict(kColumn) + "  " + (&entry == &first ? "-" : targets.verdict());
  return runtimes.differs() || targets.differs();
}

// A mistake in a source gives every target the same message, which is worth reading once.
bool report_trouble(const std::vector<Entry>& entries) {
  Strings reported;
  for (const Entry& entry : entries) {
    if (entry.trial || has(reported, entry.trouble)) continue;
    Strings names;
    for (const Entry& other : entries) {
      if (other.trouble == entry.trouble) names.push_back(other.name);
    }
    report(fmt::format("on {}, {}", join(names, ", "), entry.trouble));
    reported.push_back(entry.trouble);
  }
  return !reported.empty();
}

void print_table(const std::vector<Entry>& entries, const Target& first) {
  fmt::print("{}\n", paint(Style::kBold,
                           fmt::format("{:10}{:{}}  against {}{}", "target", "Bobbin against glibc",
                                       kColumn, first.name, is_host(first) ? " (the host)" : "")));
  for (const Entry& entry : entries) fmt::print("{:10}{}\n", entry.name, entry.verdicts);
}

}  // namespace

int compare_on_several(const Targets& targets, const std::function<Trial(const Target&)>& build,
                       RunSettings& settings) {
  std::vector<Entry> entries(targets.size());
  parallel_for(targets.size(), [&](std::size_t index) {
    Entry& entry = entries[index];
    entry.name = targets[index]->name;
    entry.attempt("not built", [&] { entry.trial = build(*targets[index]); });
  });

  Entry* first = nullptr;
  bool differs = false;
  for (Entry& entry : entries) {
    show_progress("running on " + entry.name);
    if (entry.trial) entry.attempt("not run to its end", [&] { entry.trial->run(settings); });
    if (!entry.trial) continue;
    if (first == nullptr) first = &entry;
    differs |= judge(entry, *first, settings);
  }
  const bool trouble = report_trouble(entries);
  if (first != nullptr) print_table(entries, first->trial->target());
  return trouble ? kTrouble : differs ? 1 : 0;
}

}  // namespace bobbin::toolchain
