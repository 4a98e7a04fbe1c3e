// One scenario in detail: see show_scenario and show_fault in table.h.

#include <fmt/core.h>

#include "toolchain/suite/table.h"
#include "toolchain/support/diff.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

std::string title(std::string_view text) {
  return fmt::format("\n{}\n", paint(Style::kBold, fmt::format("== {} ==", text)));
}

std::string standard_error(const Side& side, std::string_view runtime) {
  constexpr std::size_t kMostBytes = 2000;
  const std::string& err = side.outcome.err;
  if (err.empty()) return "";
  std::string text = fmt::format(
      "  {} with {}:\n", side.state == Side::State::kNotBuilt ? "building" : "stderr", runtime);
  for (const std::string& line : lines_of(printable(err.substr(0, kMostBytes))))
    text += "    " + line + '\n';
  return err.size() > kMostBytes ? text + "    ...\n" : text;
}

std::string column_title(const Side& side, std::string_view runtime) {
  return fmt::format("{}: {}", runtime, side.right() ? "right" : side.fault);
}

std::string outputs(const Result& result) {
  std::string text = title("Output of " + result.title());
  if (result.verdict == Verdict::kSkipped) return text + "Skipped: " + result.reason + '\n';
  text += side_by_side(diff(result.glibc.outcome.out, result.bobbin.outcome.out),
                       column_title(result.glibc, "glibc"), column_title(result.bobbin, "Bobbin"),
                       true);
  text += standard_error(result.glibc, "glibc");
  text += result.bobbin.right() ? standard_error(result.bobbin, "Bobbin")
                                : '\n' + show_fault(result, result.bobbin, "Bobbin");
  const std::string remark = result.glibc_remark();
  return remark.empty() ? text : fmt::format("{}\n{}\n", text, wrap("glibc: " + remark, 0));
}

}  // namespace

std::string show_fault(const Result& result, const Side& side, std::string_view runtime) {
  const bool differs = side.state == Side::State::kWrong && side.outcome.out != result.expected;
  return (differs ? side_by_side(diff(result.expected, side.outcome.out), "expected", runtime)
                  : "") +
         standard_error(side, runtime);
}

std::string show_scenario(std::span<const Result> results) {
  const Scenario& scenario = *results.front().scenario;
  const std::string covers = scenario.covers.empty() ? "" : " (" + join(scenario.covers, " ") + ')';
  std::string text = title(scenario.name + covers) + printable(scenario.lesson) + '\n';
  for (const auto* sources : {&scenario.program, &scenario.libraries}) {
    for (const Source& source : *sources) {
      text += title(source.file);
      text += printable(read_text(scenario.folder / source.file));
    }
  }
  for (const Result& result : results) text += outputs(result);
  return text;
}

}  // namespace bobbin::toolchain
