#include <fmt/core.h>

#include <algorithm>

#include "toolchain/support/diff.h"
#include "toolchain/support/terminal.h"
#include "toolchain/trace/comparison.h"
#include "toolchain/trace/reports.h"

namespace bobbin::toolchain::trace {
namespace {

constexpr std::size_t kMostThreads = 40;

// Bobbin's goes out as the program wrote it. glibc's is shown where it differs.
void print_output(const Trace& trace) {
  const Outcome& glibc = trace.runs.front().outcome;
  const Outcome& bobbin = trace.runs.back().outcome;
  fmt::print(stderr, "{}", bobbin.err);
  fmt::print("{}", bobbin.out);
  if (!bobbin.out.empty()) fmt::print(fmt::runtime(bobbin.out.ends_with('\n') ? "\n" : "\n\n"));
  for (const auto& [name, stream] :
       {std::pair{"output", &Outcome::out}, std::pair{"error", &Outcome::err}}) {
    if (glibc.*stream == bobbin.*stream) continue;
    fmt::print("The standard {} differs:\n{}\n", name,
               side_by_side(diff(glibc.*stream, bobbin.*stream), "glibc", "Bobbin"));
  }
}

char mark_of(const Row& row) {
  if (row.same) return ' ';
  return row.events[0] == nullptr ? '>' : row.events[1] == nullptr ? '<' : '|';
}

void print_thread(const Trace& trace, std::size_t thread, bool whole) {
  const auto text = [&](const Row& row, std::size_t side) {
    if (row.omitted != 0) return fmt::format("... {} more; --all shows them", row.omitted);
    if (side == trace.runs.size() || row.events[side] == nullptr) return std::string();
    return printable(trace.text_of(trace.runs[side], *row.events[side]));
  };
  const std::vector<Row> rows = rows_of(trace, thread, whole);
  // A name is never cut short: a long one pushes its neighbour along.
  std::size_t width = name_of(Runtime::kGlibc).size();
  for (const Row& row : rows) width = std::max(width, text(row, 0).size());
  width = std::min(width, std::max<std::size_t>(terminal_width(200) / 2, 30) - 3);
  const auto print = [&](Style style, const std::string& left, char mark,
                         const std::string& right) {
    const std::string line = right.empty() && mark == ' '
                                 ? "  " + left
                                 : fmt::format("  {:{}} {} {}", left, width, mark, right);
    fmt::print("{}\n", paint(style, line));
  };
  fmt::print("\n{}\n", paint(Style::kBold, trace.threads.name(thread)));
  if (trace.runs.size() == 2) print(Style::kDim, "glibc", ' ', "Bobbin");
  for (const Row& row : rows) {
    print(row.same ? Style::kPlain : Style::kRed, text(row, 0), mark_of(row),
          row.omitted != 0 ? "" : text(row, 1));
  }
}

}  // namespace

void print_text(const Trace& trace, bool whole) {
  print_output(trace);
  fmt::print("{}: {}\n", paint(Style::kBold, "Trace of " + printable(trace.program)),
             summary(trace));
  const std::optional<Parting> parting = first_parting(trace);
  std::size_t shown = 0;
  std::size_t hidden = 0;
  for (std::size_t thread = 0, end = 1; thread < trace.threads.size(); thread = end++) {
    while (!whole && end < trace.threads.size() && are_alike(trace, thread, end)) ++end;
    const bool parts = parting && parting->thread >= thread && parting->thread < end;
    if (!whole && !parts && ++shown > kMostThreads) {
      hidden += end - thread;
      continue;
    }
    print_thread(trace, thread, whole);
    if (end - thread > 1) {
      const std::string from = end - thread > 2 ? trace.threads.name(thread + 1) + " to " : "";
      fmt::print("\n{}: the same\n", paint(Style::kBold, from + trace.threads.name(end - 1)));
    }
  }
  if (hidden != 0) fmt::print("\n... and {}; --all shows them\n", count_of(hidden, "more thread"));
  fmt::print("\n");
  for (const std::string& note : trace.notes) fmt::print("{}\n", wrap(printable(note), 0));
  for (const std::string& line : verdict(trace, parting)) {
    fmt::print("{}\n", paint(parting ? Style::kRed : Style::kGreen, printable(line)));
  }
}

}  // namespace bobbin::toolchain::trace
