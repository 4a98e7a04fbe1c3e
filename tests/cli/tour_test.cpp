// Keeps docs/tour true. In a chapter's `console` blocks, each line after "$ " is run, and must
// print the lines that follow it. Addresses and spacing may differ, and "..." stands for anything.
#include <re2/re2.h>

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

fs::path tour_folder() { return source_folder() / "docs/tour"; }

Strings matches_of(const RE2& pattern, const std::string& text) {
  Strings found;
  re2::StringPiece rest(text);
  for (std::string match; RE2::FindAndConsume(&rest, pattern, &match);) found.push_back(match);
  return found;
}

Strings blocks_of(const std::string& language, const std::string& page) {
  return matches_of(RE2("(?s)```" + language + "\n(.*?)```"), page);
}

std::string normalised(std::string text) {
  RE2::GlobalReplace(&text, R"(0x[0-9a-f]{7,12}\b)", "ADDRESS");
  return join(split(text), " ");
}

bool agrees(const std::string& shown, const std::string& printed) {
  std::string pattern = RE2::QuoteMeta(normalised(shown));
  RE2::GlobalReplace(&pattern, R"((\\ )?(\\\.){3}(\\ )?)", ".*");
  return RE2::FullMatch(normalised(printed), pattern);
}

TEST(TourOutput, MayDifferOnlyInAddressesSpacingAndOmissions) {
  EXPECT_TRUE(agrees("TP  0x7f0012345000\n...\nx at -4\n", "TP 0x3f3f0000\na\nb\nx at -4\n"));
  EXPECT_FALSE(agrees("...\nx at -4\n", "x at -48\n"));
  EXPECT_FALSE(agrees("selector 0x33\n", "selector 0x63\n"));
  EXPECT_FALSE(agrees("", "a warning\n"));
}

class Tour : public CliTest, public testing::WithParamInterface<std::string> {
 protected:
  static std::string page() { return read_file(tour_folder() / (GetParam() + ".md")); }
};

INSTANTIATE_TEST_SUITE_P(Chapters, Tour,
                         testing::Values("1-thread-pointer", "2-static-tls", "3-lifetime", "4-keys",
                                         "5-libraries", "6-hidden-storage"),
                         [](const auto& test) { return test.param.substr(0, 1); });

TEST_P(Tour, CommandsPrintWhatIsShown) {
  if (!execute({"g++", "-dumpmachine"}).out.starts_with("x86_64")) {
    GTEST_SKIP() << "the tour is written for an x86_64 machine";
  }
  for (const std::string& tool : matches_of(RE2(R"(\$ (\S+-linux-gnu-g\+\+))"), page())) {
    if (!find_program(tool)) GTEST_SKIP() << tool << " is not installed";
  }
  fs::copy(tour_folder(), path(""));
  const std::string session = join(blocks_of("console", page()), "");
  const Strings steps = matches_of(RE2(R"((?m)^\$ (.*\n(?:[^$\n].*\n|\n)*))"), session);
  ASSERT_FALSE(steps.empty());
  for (const std::string& step : steps) {
    const std::size_t end = step.find('\n');
    const Outcome outcome = execute({"timeout", "-s", "KILL", "60", "bash", "-o", "pipefail", "-c",
                                     "exec 2>&1; " + step.substr(0, end)},
                                    {"LC_ALL=C.UTF-8"});
    EXPECT_TRUE(outcome.succeeded() && agrees(step.substr(end), outcome.out))
        << "$ " << step << "gave " << outcome.ending() << " and:\n"
        << outcome.out;
  }
}

TEST_P(Tour, NamesFilesThatExistAndQuotesThemRightly) {
  std::string linked;
  for (const std::string& link : matches_of(RE2(R"(\]\(([^)#]+))"), page())) {
    EXPECT_TRUE(fs::is_regular_file(tour_folder() / link)) << link;
    if (link.ends_with(".cpp")) linked += read_file(tour_folder() / link);
  }
  for (const std::string& code : blocks_of("cpp", page())) {
    EXPECT_TRUE(normalised(linked).contains(normalised(code))) << code;
  }
}

}  // namespace
}  // namespace bobbin::toolchain
