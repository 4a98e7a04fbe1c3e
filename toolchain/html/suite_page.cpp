// The grid of results: a row for each scenario, and a column for each target.

#include <fmt/core.h>

#include "toolchain/html/page.h"
#include "toolchain/html/pages.h"
#include "toolchain/suite/results.h"

namespace bobbin::toolchain::html {
namespace {

using Results = std::span<const Result>;

// Calls `visit` for each run of neighbours that have the same `member`.
void for_each_group(Results results, auto member, auto visit) {
  while (!results.empty()) {
    std::size_t size = 1;
    while (size < results.size() && results[size].*member == results.front().*member) ++size;
    visit(results.first(size));
    results = results.subspan(size);
  }
}

void add_cell(Element row, Results results) {
  const Tally sum = tally(results);
  const auto [style, word] = sum.failed != 0             ? std::pair{"failed", "FAIL"}
                             : sum.toolchain_faults != 0 ? std::pair{"toolchain-fault", "tools"}
                             : sum.passed == 0           ? std::pair{"skipped", "skip"}
                             : sum.glibc_differs != 0    ? std::pair{"differs", "ok*"}
                                                         : std::pair{"passed", "ok"};
  const std::string count =
      results.size() > 1 ? fmt::format(" {}/{}", sum.passed, sum.total()) : "";
  row.add(fmt::format("td.cell.{}", style), word + count);
}

void add_fault(Element parent, const Result& result, const Side& side, std::string_view runtime) {
  parent.add("h3", fmt::format("{}: {}, {}", result.title(), runtime, side.fault));
  Element pair = parent.add("div.pair");
  pair.add("div").add_output("Right output", result.expected);
  pair.add("div").add_output(fmt::format("Output on {}", runtime), side.outcome.out);
  parent.add_output("Errors", side.outcome.err);
}

void add_story(Element details, Results results) {
  const Scenario& scenario = *results.front().scenario;
  details.add("summary", scenario.name).add("span.faint", ' ' + join(scenario.covers, " "));
  details.add("pre", scenario.lesson);
  bool glibc_shown = false;
  for (const Result& result : results) {
    if (result.verdict == Verdict::kFailed) {
      add_fault(details, result, result.bobbin, "Bobbin");
    } else if (result.verdict != Verdict::kPassed) {
      details.add("p.faint", fmt::format("{}: {}", result.title(), result.reason));
    } else if (!result.glibc.right() && !std::exchange(glibc_shown, true)) {
      details.add("p.verdict.differs", result.glibc_remark());
      add_fault(details, result, result.glibc, "glibc");
    }
  }
}

}  // namespace

std::string suite_page(const SuiteResults& suite) {
  const Page page("Bobbin's scenarios",
                  fmt::format("{} on {}", count_of(suite.scenarios.size(), "scenario"),
                              count_of(suite.targets.size(), "target")));
  Element body = page.body();
  const Tally sum = tally(suite.results);
  body.add(sum.failed != 0 ? "p.verdict.bad" : "p.verdict.good",
           fmt::format("{} passed, {} failed, {} skipped, {}. glibc differs in {}.", sum.passed,
                       sum.failed, sum.skipped, count_of(sum.toolchain_faults, "toolchain fault"),
                       sum.glibc_differs));
  body.add_legend({{"passed", "ok: both are right"},
                   {"differs", "ok*: Bobbin is right, glibc is not"},
                   {"failed", "FAIL: Bobbin is wrong"},
                   {"skipped", "skip: not run"}});

  Element table = body.add("table.grid");
  Element heading = table.add("tr");
  heading.add("th", "scenario");
  for (const Target* target : suite.targets) heading.add("th", target->name);
  for_each_group(suite.results, &Result::scenario, [&](Results results) {
    Element row = table.add("tr");
    add_story(row.add("td").add("details"), results);
    for_each_group(results, &Result::target, [&](Results own) { add_cell(row, own); });
  });
  return page.text();
}

}  // namespace bobbin::toolchain::html
