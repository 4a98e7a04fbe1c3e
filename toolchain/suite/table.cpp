#include "toolchain/suite/table.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

constexpr std::size_t kWordWidth = 9;
constexpr std::size_t kGridWidth = 11;
constexpr std::size_t kMatrixWidth = 16;
constexpr std::size_t kFailuresInDetail = 10;

struct Word {
  std::string_view text;
  Style style;

  std::string padded(std::size_t width) const {
    return paint(style, text) + std::string(width - std::min(width, text.size()), ' ');
  }
};

Word bobbin_word(Verdict verdict) {
  if (verdict == Verdict::kPassed) return {"ok", Style::kGreen};
  if (verdict == Verdict::kFailed) return {"FAIL", Style::kRed};
  return {verdict == Verdict::kSkipped ? "skip" : "tools", Style::kYellow};
}

Word glibc_word(const Side& glibc, std::string_view if_wrong) {
  if (glibc.state == Side::State::kWrong) return {if_wrong, Style::kYellow};
  return glibc.right() ? Word{"ok", Style::kGreen} : Word{"-", Style::kDim};
}

Word matrix_word(const std::string& text, const Tally& sum) {
  return {text, sum.failed > 0 ? Style::kRed : sum.passed > 0 ? Style::kGreen : Style::kYellow};
}

std::string line_of(std::string text) { return text.erase(text.find_last_not_of(' ') + 1) + '\n'; }

std::string section(std::string_view title, const std::string& body) {
  return body.empty() ? "" : fmt::format("\n{}\n{}", paint(Style::kBold, title), body);
}

// Many cells share a reason, so each reason is given once, with its first case.
std::string reasons(std::span<const Result> results, Verdict verdict) {
  std::map<std::string, std::vector<const Result*>> cases;
  for (const Result& result : results) {
    if (result.verdict == verdict) cases[result.reason].push_back(&result);
  }
  std::string text;
  for (const auto& [reason, all] : cases) {
    text += fmt::format("  {}{}: {}\n", all.front()->title(),
                        all.size() > 1 ? fmt::format(" and {} more", all.size() - 1) : "", reason);
  }
  return text;
}

std::string failures(std::span<const Result> results) {
  std::string text;
  std::size_t count = 0;
  const Scenario* detailed = nullptr;
  for (const Result& result : results) {
    if (result.verdict != Verdict::kFailed) continue;
    text += fmt::format("{} {}: {}\n", paint(Style::kRed, "FAIL"), result.title(), result.reason);
    // The cells and targets of a scenario tend to fail alike.
    if (result.scenario == detailed || ++count > kFailuresInDetail) continue;
    detailed = result.scenario;
    text += show_fault(result, result.bobbin, "Bobbin");
  }
  return text;
}

std::string glibc_differences(std::span<const Result> results) {
  std::string text;
  const Scenario* last = nullptr;
  for (const Result& result : results) {
    if (tally({&result, 1}).glibc_differs == 0 || result.scenario == last) continue;
    last = result.scenario;
    text += fmt::format("  {}\n{}\n", last->glibc_note.empty() ? result.title() : last->name,
                        wrap(result.glibc_remark(), 6));
  }
  return text;
}

std::string totals(const Tally& sum) {
  std::string text =
      fmt::format("{} passed, {} failed, {} skipped", sum.passed, sum.failed, sum.skipped);
  if (sum.toolchain_faults > 0) text += fmt::format(", {} lost to the tools", sum.toolchain_faults);
  return text;
}

}  // namespace

Table::Table(const SuiteResults& suite, bool full) : suite_(suite), full_(full) {
  name_width_ = std::string_view("scenario").size();
  covers_width_ = std::string_view("covers").size();
  for (const Scenario& scenario : suite.scenarios) {
    name_width_ = std::max(name_width_, scenario.name.size());
    covers_width_ = std::max(covers_width_, join(scenario.covers, " ").size());
  }
}

std::string Table::heading() const {
  std::string text = fmt::format("{:{}}  ", "scenario", name_width_);
  if (!is_grid()) {
    text += fmt::format("{:{}}  {:{}}glibc", "covers", covers_width_, "Bobbin", kWordWidth);
    return fmt::format("Target: {}\n\n{}\n", suite_.targets.front()->name,
                       paint(Style::kBold, text));
  }
  for (const Target* target : suite_.targets) {
    text += fmt::format("{:{}}", target->name, full_ ? kMatrixWidth : kGridWidth);
  }
  return fmt::format("Each column: {}\n\n{}\n",
                     full_ ? "the cells that Bobbin passed, of all" : "Bobbin, then glibc",
                     paint(Style::kBold, trim(text)));
}

std::string Table::grid_cell(std::span<const Result> results) const {
  if (!full_) {
    constexpr std::size_t kFirst = 5;
    return bobbin_word(results.front().verdict).padded(kFirst) +
           glibc_word(results.front().glibc, "diff").padded(kGridWidth - kFirst);
  }
  const Tally sum = tally(results);
  const std::string text =
      fmt::format("{}/{}{}", sum.passed, sum.total(), sum.failed > 0 ? " FAIL" : "");
  return matrix_word(text, sum).padded(kMatrixWidth);
}

std::string Table::row(std::span<const Result> results) const {
  const Result& first = results.front();
  std::string text = fmt::format("{:{}}  ", printable(first.scenario->name), name_width_);
  if (!is_grid()) {
    const bool remarkable = !first.glibc.right() && first.verdict == Verdict::kPassed;
    text += fmt::format("{:{}}  ", join(first.scenario->covers, " "), covers_width_);
    return line_of(text + bobbin_word(first.verdict).padded(kWordWidth) +
                   glibc_word(first.glibc, "differs").padded(kWordWidth) +
                   (remarkable ? first.glibc_remark() : first.reason));
  }
  const std::size_t cells = results.size() / suite_.targets.size();
  for (std::size_t at = 0; at < results.size(); at += cells)
    text += grid_cell(results.subspan(at, cells));
  return line_of(text);
}

std::string Table::matrix_totals() const {
  std::string text;
  for (const Target* target : suite_.targets) {
    for (std::size_t axis = 0; axis < kAxisCount; ++axis) {
      for (const std::string& value : axes()[axis].values) {
        Tally sum;
        for (const Result& result : suite_.results) {
          if (result.target == target && result.cell[axis] == value) sum.add(result);
        }
        if (sum.total() == 0) continue;
        text += fmt::format("  {:8} {:9}{:15} {}\n", target->name, axes()[axis].name, value,
                            totals(sum));
      }
    }
  }
  return text;
}

std::string Table::ending() const {
  const std::vector<Result>& results = suite_.results;
  std::string text;
  if (is_grid()) {
    text += section("Where glibc differs", glibc_differences(results));
    text += section("Skipped", reasons(results, Verdict::kSkipped));
    text += section("Lost to the tools", reasons(results, Verdict::kToolchainFault));
  }
  if (full_) text += section("By axis", matrix_totals());
  const Tally sum = tally(results);
  return text + section("Failures", failures(results)) +
         fmt::format("\n{}; glibc differs in {} ({:.1f} s, {} compiled)\n",
                     paint(sum.failed > 0 ? Style::kRed : Style::kGreen, totals(sum)),
                     sum.glibc_differs, suite_.seconds, count_of(suite_.compiled, "source"));
}

}  // namespace bobbin::toolchain
