// An inspection for the terminal.

#include <fmt/format.h>

#include "toolchain/inspect/inspection.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain::inspect {
namespace {

// The first `numbers` columns are set flush right.
std::string columns(const Table& table, std::size_t numbers) {
  if (table.size() == 1) return "";
  std::vector<std::size_t> widths(table.front().size());
  for (const Strings& row : table) {
    for (std::size_t at = 0; at + 1 < row.size(); ++at) {
      widths[at] = std::max(widths[at], row[at].size());
    }
  }
  std::string text;
  for (const Strings& row : table) {
    std::string line;
    for (std::size_t at = 0; at < row.size(); ++at) {
      line += at < numbers ? fmt::format("  {:>{}}", printable(row[at]), widths[at])
                           : fmt::format("  {:<{}}", printable(row[at]), widths[at]);
    }
    text += (&row == &table.front() ? paint(Style::kDim, line) : line) + '\n';
  }
  return text;
}

// Of the line above region `at`; empty if it is not known.
std::string offset_of_edge(const std::vector<Region>& regions, std::size_t at) {
  if (at < regions.size() && regions[at].offset) return std::to_string(*regions[at].offset);
  if (at == 0 || !regions[at - 1].size) return "";
  return std::to_string(*regions[at - 1].offset + static_cast<std::int64_t>(*regions[at - 1].size));
}

std::string drawing(const Inspection& inspection) {
  const std::vector<Region>& regions = inspection.regions;
  std::size_t width = 0;
  for (const Region& region : regions) width = std::max(width, printable(region.label).size());
  const Target& target = *inspection.file.target;
  const std::string pointer =
      paint(Style::kBold, fmt::format(" <- thread pointer ({})", target.thread_pointer));

  std::string text;
  for (std::size_t at = 0; at <= regions.size(); ++at) {
    const bool first = at == 0;
    const bool last = at == regions.size();
    const std::string offset = offset_of_edge(regions, at);
    const char* left = first ? "┌" : last ? "└" : "├";
    const char* right = first ? "┐" : last ? "┘" : "┤";
    text += fmt::format("{:>12} {}{:─<{}}{}{}\n", offset, left, "", width + 20, right,
                        inspection.region_at_tp && offset == "0" ? pointer : "");
    if (last) break;
    const Region& region = regions[at];
    text += fmt::format("{:12} │ {:<{}} {:>17} │\n", "", printable(region.label), width,
                        region.size ? count_of(*region.size, "byte") : "");
  }
  if (inspection.region_at_tp && target.tls.tp_bias != 0) {
    text += fmt::format("The thread pointer ({}) points {} bytes past the TCB.\n",
                        target.thread_pointer, target.tls.tp_bias);
  }
  return text;
}

std::string forecast_text(const Forecast& forecast) {
  std::string text =
      fmt::format("\nAt start-up, glibc has {} of spare static TLS.\n\n{}\n",
                  count_of(forecast.spare, "byte"), columns(forecast_table(forecast), 2));
  const Style style = forecast.refusal() != nullptr ? Style::kRed : Style::kGreen;
  for (const std::string& line : forecast_verdict(forecast)) {
    text += paint(style, printable(line)) + '\n';
  }
  if (forecast.refusal() == nullptr) return text;
  return text + "Any one of these cures it:\n\n" + columns(cure_table(forecast.cures), 0);
}

}  // namespace

std::string as_text(const Inspection& inspection) {
  std::string text =
      fmt::format("{}: {}\n", paint(Style::kBold, printable(inspection.file.path.string())),
                  inspection.summary());
  if (inspection.forecast) return text + forecast_text(*inspection.forecast);
  if (!inspection.regions.empty()) text += '\n' + drawing(inspection);
  for (const Block& block : inspection.blocks) {
    text += fmt::format("\n{}: {}\n{}",
                        paint(Style::kBold, printable(block.module->path.filename().string())),
                        block_summary(block), columns(variable_table(block), 3));
  }
  for (const std::string& note : inspection.notes()) text += '\n' + wrap(printable(note), 0) + '\n';
  return text;
}

}  // namespace bobbin::toolchain::inspect
