#include "toolchain/trace/comparison.h"

#include <fmt/core.h>

#include <algorithm>

#include "toolchain/support/diff.h"

namespace bobbin::toolchain::trace {
namespace {

std::vector<std::uint64_t> actions_of(const Run& run, std::size_t thread) {
  std::vector<std::uint64_t> actions;
  actions.reserve(run.events_of(thread).size());
  for (const std::uint32_t at : run.events_of(thread)) actions.push_back(run.events[at].action);
  return actions;
}

const Event* event_at(const Run& run, std::size_t thread, std::size_t position) {
  const std::vector<std::uint32_t>& places = run.events_of(thread);
  return position < places.size() ? &run.events[places[position]] : nullptr;
}

std::vector<Row> shorten(const std::vector<Row>& rows) {
  constexpr std::size_t kEnds = 50;
  constexpr std::size_t kAroundDifference = 10;
  if (rows.size() <= 4 * kEnds) return rows;
  const auto difference = static_cast<std::size_t>(
      std::find_if(rows.begin(), rows.end(), [](const Row& row) { return !row.same; }) -
      rows.begin());
  std::vector<Row> kept;
  for (std::size_t at = 0; at < rows.size(); ++at) {
    if (at < kEnds || at + kEnds >= rows.size() ||
        (at + kAroundDifference >= difference && at <= difference + kAroundDifference)) {
      kept.push_back(rows[at]);
    } else {
      if (kept.back().omitted == 0) kept.emplace_back();
      ++kept.back().omitted;
    }
  }
  return kept;
}

}  // namespace

std::vector<Row> rows_of(const Trace& trace, std::size_t thread, bool whole) {
  const Run& left = trace.runs.front();
  const Run& right = trace.runs.back();
  std::vector<Row> rows;
  for (const LinePair pair : align(actions_of(left, thread), actions_of(right, thread))) {
    const Event* one = event_at(left, thread, pair.left);
    const Event* other = event_at(right, thread, pair.right);
    rows.push_back({{one, other}, one && other && one->action == other->action});
  }
  return whole ? rows : shorten(rows);
}

bool are_alike(const Trace& trace, std::size_t one, std::size_t other) {
  return std::all_of(trace.runs.begin(), trace.runs.end(), [&](const Run& run) {
    return run.events_of(one).size() == run.events_of(other).size() &&
           actions_of(run, one) == actions_of(run, other);
  });
}

std::optional<Parting> parting_of(const Trace& trace, std::size_t thread) {
  for (std::size_t position = 0;; ++position) {
    const Event* one = event_at(trace.runs.front(), thread, position);
    const Event* other = event_at(trace.runs.back(), thread, position);
    if (one == nullptr && other == nullptr) return std::nullopt;
    if (one == nullptr || other == nullptr || one->action != other->action) {
      return Parting{thread, position, {one, other}};
    }
  }
}

// The two runs have no clock in common, so Bobbin's decides.
std::optional<Parting> first_parting(const Trace& trace) {
  const Run& run = trace.runs.back();
  std::optional<Parting> first;
  std::size_t earliest = SIZE_MAX;
  for (std::size_t thread = 0; thread < trace.threads.size(); ++thread) {
    const std::optional<Parting> parting = parting_of(trace, thread);
    if (!parting) continue;
    const std::vector<std::uint32_t>& places = run.events_of(thread);
    const std::size_t when =
        places.empty() ? run.events.size() : places[std::min(parting->position, places.size() - 1)];
    if (when < earliest) {
      earliest = when;
      first = parting;
    }
  }
  return first;
}

Strings verdict(const Trace& trace, const std::optional<Parting>& parting) {
  if (trace.runs.size() == 1) return {};
  if (!parting) return {"Every thread does the same on both runtimes."};
  Strings lines{fmt::format("First difference: the runtimes part at event {} of {}.",
                            parting->position + 1, trace.threads.name(parting->thread))};
  for (std::size_t side = 0; side < 2; ++side) {
    const Run& run = trace.runs[side];
    const Event* event = parting->events[side];
    lines.push_back(fmt::format("  {:7} {}", fmt::format("{}:", name_of(run.runtime)),
                                event != nullptr ? trace.text_of(run, *event) : "nothing more"));
  }
  return lines;
}

std::string summary(const Trace& trace) {
  Strings counts;
  for (const Run& run : trace.runs) {
    counts.push_back(
        fmt::format("{} on {}", count_of(run.events.size(), "event"), name_of(run.runtime)));
  }
  return fmt::format("{}, {}; {}", trace.target->name, count_of(trace.threads.size(), "thread"),
                     join(counts, ", "));
}

}  // namespace bobbin::toolchain::trace
