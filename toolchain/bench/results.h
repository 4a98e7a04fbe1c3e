// Measurements, and what they say about the targets. Of every figure, less is better; of every
// ratio, which is glibc's figure over Bobbin's, more is.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "toolchain/bench/plan.h"

namespace bobbin::toolchain::bench {

// One contender's runs of one row.
struct Series {
  std::string contender;
  std::vector<double> samples{};  // one for each round
  std::string failure{};          // if a run failed; there are then no samples

  double median() const;
  // Half the distance between the quartiles, as a fraction of the median.
  double spread() const;
};

enum class Verdict { kNoTarget, kMet, kMissed, kBehindMusl, kFailed };

struct RowResult {
  Row row;
  std::vector<Series> series;  // Bobbin's, glibc's, then the peers'

  const Series& bobbin() const { return series.at(0); }
  const Series& glibc() const { return series.at(1); }
  // The median, over the rounds, of the other's sample over Bobbin's. A machine that is now busy
  // and now quiet is usually the same for both of one round, but two medians may fall either side.
  std::optional<double> ratio_of(const Series& other) const;
  std::optional<double> ratio() const { return ratio_of(glibc()); }
};

struct GroupResult {
  Group group;
  std::vector<RowResult> rows{};

  Verdict verdict(const RowResult& result) const;
  // Of the ratios. None if the group has no use for it, or a row has failed.
  std::optional<double> geometric_mean() const;
};

std::string_view name_of(Verdict verdict);

// For people, in the order of printing.
std::string table_heading(const Group& group);
std::string table_row(const GroupResult& group, const RowResult& result);
std::string table_ending(const GroupResult& group);

std::string json_report(const std::vector<GroupResult>& groups);

}  // namespace bobbin::toolchain::bench
