#include "toolchain/bench/results.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

namespace bobbin::toolchain::bench {
namespace {

double quantile(std::vector<double> samples, double fraction) {
  std::sort(samples.begin(), samples.end());
  const double place = fraction * static_cast<double>(samples.size() - 1);
  const double below = std::floor(place);
  return std::lerp(samples.at(static_cast<std::size_t>(below)),
                   samples.at(static_cast<std::size_t>(std::ceil(place))), place - below);
}

}  // namespace

double Series::median() const { return quantile(samples, 0.5); }

double Series::spread() const {
  return (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2 / median();
}

std::optional<double> RowResult::ratio_of(const Series& other) const {
  if (bobbin().samples.empty() || other.samples.empty()) return std::nullopt;
  std::vector<double> ratios;
  std::ranges::transform(other.samples, bobbin().samples, std::back_inserter(ratios),
                         std::divides());
  return quantile(ratios, 0.5);
}

Verdict GroupResult::verdict(const RowResult& result) const {
  const Row& row = result.row;
  const std::optional<double> ratio = result.ratio();
  if (!ratio) return Verdict::kFailed;
  const double ours = result.bobbin().median();
  const auto met_if = [](bool holds) { return holds ? Verdict::kMet : Verdict::kMissed; };
  if (row.limit != 0) return met_if(ours < row.limit);
  if (row.allowance != 0) return met_if(ours <= result.glibc().median() + row.allowance);
  if (row.target == 0) return Verdict::kNoTarget;
  if (*ratio < row.target) return Verdict::kMissed;

  // The rows that make up the mean must also keep up with musl.
  const bool behind = std::ranges::any_of(result.series, [&](const Series& peer) {
    return peer.contender == "musl" && result.ratio_of(peer).value_or(1) < 1;
  });
  return behind && group.mean_target != 0 ? Verdict::kBehindMusl : Verdict::kMet;
}

std::optional<double> GroupResult::geometric_mean() const {
  if (group.mean_target == 0) return std::nullopt;
  double sum = 0;
  for (const RowResult& result : rows) {
    const std::optional<double> ratio = result.ratio();
    if (!ratio) return std::nullopt;
    sum += std::log(*ratio);
  }
  return std::exp(sum / static_cast<double>(rows.size()));
}

std::string_view name_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::kMet:
      return "met";
    case Verdict::kMissed:
      return "missed";
    case Verdict::kBehindMusl:
      return "behind musl";
    case Verdict::kFailed:
      return "failed";
    case Verdict::kNoTarget:
      break;
  }
  return "";
}

}  // namespace bobbin::toolchain::bench
