// The results as a table.

#include <fmt/format.h>

#include "toolchain/bench/results.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain::bench {
namespace {

// Three digits, in a unit that suits them.
std::string amount(double value, const std::string& unit) {
  const bool bytes = unit == "bytes";
  const Strings units = bytes ? Strings{"B", "kB", "MB", "GB"} : Strings{"ns", "µs", "ms", "s"};
  std::size_t scale = 0;
  for (; value >= 999.5 && scale + 1 < units.size(); ++scale) value /= 1000;
  const int decimals = value < 9.995 ? 2 : value < 99.95 ? 1 : 0;
  return fmt::format("{:.{}f} {}", value, decimals, units[scale]);
}

std::string figure(const Series& series, const std::string& unit) {
  return series.samples.empty() ? "failed" : amount(series.median(), unit);
}

std::string figure_with_spread(const Series& series, const std::string& unit) {
  const std::string spread =
      series.samples.size() < 2 ? "" : fmt::format("±{:.0f}%", 100 * series.spread());
  return fmt::format("{:>8} {:5}", figure(series, unit), spread);
}

std::string peer_figure(const RowResult& result, const Series& peer, const std::string& unit) {
  const std::optional<double> ratio = result.ratio_of(peer);
  return peer.contender + ' ' + figure(peer, unit) +
         (ratio ? fmt::format(" ({:.2f})", *ratio) : "");
}

std::string target_of(const Row& row, const std::string& unit) {
  if (row.limit != 0) return '<' + amount(row.limit, unit);
  if (row.allowance != 0) return '+' + amount(row.allowance, unit);
  return row.target == 0 ? "" : fmt::format("{:.2f}", row.target);
}

std::string painted(Verdict verdict) {
  return paint(verdict == Verdict::kMet ? Style::kGreen : Style::kRed,
               fmt::format("{:6}", name_of(verdict)));
}

constexpr std::string_view kColumns = "{:23} {:14} {:14} {:>6} {:>8}  {:6}  {}";

std::string line(std::string text) {
  text.erase(text.find_last_not_of(' ') + 1);
  return text + '\n';
}

}  // namespace

std::string table_heading(const Group& group) {
  return paint(Style::kBold, group.title) + '\n' +
         paint(Style::kDim,
               fmt::format(kColumns, "", "   glibc", "  Bobbin", "ratio", "target", "", "peers")) +
         '\n';
}

std::string table_row(const GroupResult& group, const RowResult& result) {
  const std::string& unit = group.group.unit;
  Strings peers;
  std::string failures;
  for (std::size_t index = 0; const Series& series : result.series) {
    if (index++ >= 2) peers.push_back(peer_figure(result, series, unit));
    if (!series.failure.empty()) {
      failures += fmt::format("    on {}: {}\n", series.contender, printable(series.failure));
    }
  }
  const std::optional<double> ratio = result.ratio();
  return line(fmt::format(kColumns, result.row.name, figure_with_spread(result.glibc(), unit),
                          figure_with_spread(result.bobbin(), unit),
                          ratio ? fmt::format("{:.2f}", *ratio) : "", target_of(result.row, unit),
                          painted(group.verdict(result)), join(peers, ", "))) +
         failures;
}

std::string table_ending(const GroupResult& group) {
  const std::optional<double> mean = group.geometric_mean();
  if (!mean) return "";
  if (group.rows.size() < group.group.all_rows) {
    return fmt::format("Geometric mean of {} of the {} rows: {:.2f}\n", group.rows.size(),
                       group.group.all_rows, *mean);
  }
  const double target = group.group.mean_target;
  return line(fmt::format(kColumns, "Geometric mean", "", "", fmt::format("{:.2f}", *mean),
                          fmt::format("{:.2f}", target),
                          painted(*mean >= target ? Verdict::kMet : Verdict::kMissed), ""));
}

}  // namespace bobbin::toolchain::bench
