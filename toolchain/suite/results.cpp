#include "toolchain/suite/results.h"

#include <fmt/core.h>

namespace bobbin::toolchain {

std::string_view name_of(Verdict verdict) {
  constexpr std::array<std::string_view, 4> kNames{"passed", "failed", "skipped",
                                                   "toolchain-fault"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string Result::title() const {
  const std::string departures = describe(cell, *scenario);
  return fmt::format("{} on {}{}", scenario->name, target->name,
                     departures.empty() ? "" : " [" + departures + ']');
}

std::string Result::glibc_remark() const {
  const std::string& note = scenario->glibc_note;
  if (glibc.state == Side::State::kNotRun || verdict == Verdict::kSkipped) return "";
  if (glibc.state == Side::State::kNotBuilt) return "it cannot be built this way with glibc";
  if (glibc.right()) return note.empty() ? "" : "glibc's known fault does not show here";
  return fmt::format("{}: {}", glibc.fault, note.empty() ? "the scenario gives no reason" : note);
}

void Tally::add(const Result& result) {
  passed += result.verdict == Verdict::kPassed;
  failed += result.verdict == Verdict::kFailed;
  skipped += result.verdict == Verdict::kSkipped;
  toolchain_faults += result.verdict == Verdict::kToolchainFault;
  glibc_differs += result.verdict == Verdict::kPassed && result.glibc.state == Side::State::kWrong;
}

Tally tally(std::span<const Result> results) {
  Tally sum;
  for (const Result& result : results) sum.add(result);
  return sum;
}

}  // namespace bobbin::toolchain
