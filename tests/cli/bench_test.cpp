// bobbin bench: its arithmetic on given figures, and that it runs. No test here judges a time.

#include "tests/cli/harness.h"
#include "toolchain/bench/results.h"
#include "toolchain/support/json.h"

namespace bobbin::toolchain::bench {
namespace {

RowResult measured(const Row& row, double bobbin, double glibc) {
  return {row, {{"Bobbin", {bobbin}}, {"glibc", {glibc}}}};
}

TEST(BenchResults, AnOutlierMovesNeitherMedianNorSpread) {
  const Series series{"glibc", {11, 1000, 9, 10, 8}};
  EXPECT_DOUBLE_EQ(series.median(), 10);
  EXPECT_DOUBLE_EQ(series.spread(), 0.1);
}

// The machine is three times slower in the last two rounds, and for Bobbin alone in the third.
TEST(BenchResults, ARatioComparesLikeWithLike) {
  const RowResult result{{.name = "row", .target = 1},
                         {{"Bobbin", {10, 10, 30, 30, 30}},
                          {"glibc", {20, 20, 20, 60, 60}},
                          {"musl", {11, 11, 11, 33, 33}}}};
  EXPECT_DOUBLE_EQ(result.ratio().value_or(0), 2);
  const GroupResult goal{{.name = "goal", .mean_target = 2}};
  EXPECT_EQ(goal.verdict(result), Verdict::kMet);
  EXPECT_TRUE(table_row(goal, result).contains("musl 11.0 ns (1.10)"));
}

TEST(BenchResults, EachKindOfTargetCanBeMetAndMissed) {
  const GroupResult group{{.name = "any"}};
  const Row ratio{.name = "ratio", .target = 2};
  const Row allowance{.name = "allowance", .allowance = 5};
  const Row limit{.name = "limit", .limit = 40};
  EXPECT_EQ(group.verdict(measured(ratio, 10, 20)), Verdict::kMet);
  EXPECT_EQ(group.verdict(measured(ratio, 11, 20)), Verdict::kMissed);
  EXPECT_EQ(group.verdict(measured(allowance, 25, 20)), Verdict::kMet);
  EXPECT_EQ(group.verdict(measured(allowance, 26, 20)), Verdict::kMissed);
  EXPECT_EQ(group.verdict(measured(limit, 39, 1)), Verdict::kMet);
  EXPECT_EQ(group.verdict(measured(limit, 40, 700)), Verdict::kMissed);
  EXPECT_EQ(group.verdict(measured({.name = "none"}, 9, 1)), Verdict::kNoTarget);
}

TEST(BenchResults, TheGoalNeedsEveryRowAndMindsMusl) {
  const Row row{.name = "row", .target = 1};
  GroupResult goal{{.name = "goal", .mean_target = 2, .all_rows = 2},
                   {measured(row, 10, 10), measured(row, 10, 90)}};
  EXPECT_DOUBLE_EQ(goal.geometric_mean().value_or(0), 3);

  goal.rows[1].series.push_back({"musl", {9}});
  EXPECT_EQ(goal.verdict(goal.rows[1]), Verdict::kBehindMusl);

  goal.rows[0].series[0] = {"Bobbin", {}, "SIGSEGV"};
  EXPECT_EQ(goal.verdict(goal.rows[0]), Verdict::kFailed);
  EXPECT_FALSE(goal.geometric_mean());
  EXPECT_TRUE(table_row(goal, goal.rows[0]).contains("on Bobbin: SIGSEGV"));
}

class BenchTest : public CliTest {};

TEST_F(BenchTest, MeasuresTheChosenRowsOnBothRuntimes) {
  const Outcome outcome = bobbin({"bench", "--json", "--rounds", "2", "TLS-gen", "hello-*"});
  ASSERT_TRUE(exits(outcome));
  const Json groups = Json::parse(outcome.out).at("groups");
  ASSERT_EQ(groups.size(), 2U);
  EXPECT_EQ(groups[0]["complete"], false);
  EXPECT_EQ(groups[0]["rows"][0]["name"], "tls-general");
  EXPECT_EQ(groups[0]["rows"][0]["results"]["Bobbin"]["samples"].size(), 2U);
  EXPECT_EQ(groups[0]["rows"][0]["results"]["glibc"]["samples"].size(), 2U);
  EXPECT_EQ(groups[1]["rows"][0]["verdict"], "met");  // a size, which no load can change
  EXPECT_FALSE(left_temporary_files());
}

TEST_F(BenchTest, ListsItsRowsAndRefusesOthers) {
  EXPECT_TRUE(says(bobbin({"bench", "--list", "price"}), 0, "eager-dlopen/1000"));
  EXPECT_TRUE(refuses(bobbin({"bench", "goal", "nothing"}), "no benchmark matches 'nothing'"));
}

}  // namespace
}  // namespace bobbin::toolchain::bench
