// The command's pure parts, called directly.

#include <random>

#include "tests/cli/harness.h"
#include "toolchain/compare/variation.h"
#include "toolchain/driver/missing_functions.h"
#include "toolchain/suite/cache.h"

namespace bobbin::toolchain {
namespace {

bool differs(const std::vector<std::string_view>& references, std::string_view text) {
  return compare_texts(references, text).differs();
}

TEST(Variation, NothingIsExcusedWhileTheReferenceIsSteady) {
  EXPECT_FALSE(differs({"a 1\n"}, "a 1\n"));
  EXPECT_TRUE(differs({"a 1\n", "a 1\n"}, "a 2\n"));
  EXPECT_TRUE(differs({"a\nb\n", "a\nb\n"}, "b\na\n"));
  EXPECT_TRUE(differs({"a\n"}, "a"));
  EXPECT_TRUE(differs({"\xff\n"}, "\xfe\n"));
}

TEST(Variation, OnlyTheWordsThatVaryAreExcused) {
  const std::vector<std::string_view> runs{"at 0x55d3 count 3\nend 1\n",
                                           "at 0x5621 count 3\nend 1\n"};
  EXPECT_FALSE(differs(runs, "at 0x7f10c8 count 3\nend 1\n"));
  EXPECT_TRUE(differs(runs, "at 0x7f10c8 count 4\nend 1\n"));
  EXPECT_TRUE(differs(runs, "at 0x7f10c8 count 3\nend 2\n"));
  EXPECT_TRUE(differs(runs, "at 0x7f10c8 count 3\nend  1\n"));
  EXPECT_TRUE(differs(runs, "at 0x7f10c8 count 3\nmore\nend 1\n"));
  EXPECT_TRUE(differs(runs, "end 1\n"));
}

TEST(Variation, ANumberMayChangeItsForm) {
  EXPECT_FALSE(differs({"took  1.25 ms\n", "took  1.31 ms\n"}, "took 12 ms\n"));
  EXPECT_FALSE(differs({"took 0.00012 s\n", "took 0.00013 s\n"}, "took 9.5e-05 s\n"));
  EXPECT_FALSE(differs({"roll 17\n", "roll 4\n"}, "roll -9\n"));
  EXPECT_TRUE(differs({"took 1.25 ms\n", "took 1.31 ms\n"}, "took 12 s\n"));
}

TEST(Variation, AVaryingOrderIsExcusedButNotOtherLines) {
  const std::vector<std::string_view> runs{"t 1\nt 2\nt 3\n", "t 2\nt 1\nt 3\n"};
  EXPECT_FALSE(differs(runs, "t 3\nt 2\nt 1\n"));
  EXPECT_TRUE(differs(runs, "t 1\nt 1\nt 3\n"));
  EXPECT_TRUE(differs(runs, "t 1\nt 2\n"));
}

TEST(Variation, LinesThatComeAndGoAreExcusedOnlyInTheirPlace) {
  const std::vector<std::string_view> runs{"a\nretry\nb\n", "a\nb\n"};
  EXPECT_FALSE(differs(runs, "a\nretry\nretry\nb\n"));
  EXPECT_TRUE(differs(runs, "a\nretry\nb\nc\n"));
}

TEST(Diff, OfMillionsOfLinesOnlyAStretchIsAligned) {
  const std::string blank(5'000'000, '\n');
  const std::string left = blank + "same left\n" + blank;
  const std::string right = blank + "same right\n" + blank;
  const std::vector<DiffRow> rows = diff(left, right);
  ASSERT_EQ(rows.size(), 400U);
  EXPECT_EQ(rows[0].left, "same left\n");
  EXPECT_EQ(rows[0].right, "same right\n");
  EXPECT_TRUE(differs({left, right}, left + "more"));
  EXPECT_FALSE(differs({left, right}, left));
}

TEST(Diff, RowsHoldBothTextsWhole) {
  std::mt19937 random(1);
  for (int round = 0; round < 40; ++round) {
    std::string left;
    std::string right;
    for (auto lines = random() % 1500; lines > 0; --lines) {
      const std::string line = std::to_string(random() % 50) + '\n';
      if (random() % 40 != 0) left += line;
      if (random() % 40 != 0) right += line;
    }
    std::string lefts;
    std::string rights;
    for (const DiffRow& row : diff(left, right)) {
      lefts += row.left;
      rights += row.right;
    }
    ASSERT_EQ(lefts, left);
    ASSERT_EQ(rights, right);
  }
}

TEST(Diff, AnInsertedLineIsOneDifference) {
  EXPECT_EQ(side_by_side(diff("a\nc\n", "a\nb\nc\n"), "L", "R"),
            "  L   R\n  a   a\n    > b\n  c   c\n");
}

TEST(Text, PrintableKeepsUtf8AndEscapesTheRest) {
  EXPECT_EQ(printable("é ✓\n"), "é ✓\n");
  EXPECT_EQ(printable(std::string("\x1b[0m\xff\0\xc3", 7)), "\\x1b[0m\\xff\\x00\\xc3");
}

TEST(CompilerArguments, TheLinkModeIsFound) {
  EXPECT_EQ(link_mode({"a.c"}), LinkMode::kDynamic);
  EXPECT_EQ(link_mode({"-x", "c", "-"}), LinkMode::kDynamic);
  EXPECT_EQ(link_mode({"-static-libgcc", "a.c"}), LinkMode::kDynamic);
  EXPECT_EQ(link_mode({"a.c", "-Xlinker", "-E"}), LinkMode::kDynamic);
  EXPECT_EQ(link_mode({"a.c", "-static-pie"}), LinkMode::kStatic);
  EXPECT_EQ(link_mode({"-shared", "a.o"}), LinkMode::kShared);
  EXPECT_EQ(link_mode({"-static", "-c", "a.c"}), LinkMode::kNone);
  EXPECT_EQ(link_mode({"-v", "-I", "folder"}), LinkMode::kNone);
  EXPECT_EQ(link_mode({"all.hpp"}), LinkMode::kNone);
}

TEST(MissingFunctions, EachLinkersWordingIsRead) {
  EXPECT_EQ(undefined_names("a.c:(.text+0x5): undefined reference to `one'\n"
                            "ld.lld: error: undefined symbol: two\n"
                            "mold: error: undefined symbol: three\n"
                            "ld: x.so: undefined reference to `one@GLIBC_2.2.5'\n"),
            (Strings{"one", "three", "two"}));
}

TEST(TargetNames, AliasesAndTriplesAreUnderstood) {
  const std::pair<const char*, const char*> names[] = {
      {"amd64", "x86_64"},
      {"x86", "i386"},
      {"i686-linux-gnu", "i386"},
      {"ARM64", "aarch64"},
      {"armhf", "arm"},
      {"arm-linux-gnueabihf", "arm"},
      {"ppc64el", "ppc64le"},
      {"s390x", "s390x"},
      {"x86_64-pc-linux-gnu", "x86_64"},
      {"powerpc64le-unknown-linux-gnu", "ppc64le"}};
  for (const auto& [typed, name] : names) EXPECT_EQ(find_target(typed).name, name) << typed;
  EXPECT_THROW(find_target("arm-linux-gnueabi"), std::runtime_error);
  EXPECT_THROW(find_target("x86_64-linux-musl"), std::runtime_error);
}

class CacheTest : public CliTest {
 protected:
  static void put(const Cache& cache, const std::string& key) {
    write_file(cache.scratch() / "new", std::string(100, 'x'));
    cache.keep(key, cache.scratch() / "new");
  }
};

TEST_F(CacheTest, TheLeastRecentlyUsedGoFirst) {
  {
    const Cache cache(path("cache"), 250);
    const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours(1);
    for (const char* key : {"a", "b", "c"}) put(cache, key);
    for (const char* key : {"a", "b"}) fs::last_write_time(*cache.find(key), long_ago);
    EXPECT_TRUE(cache.find("a"));
  }
  const Cache cache(path("cache"));
  EXPECT_TRUE(cache.find("a"));
  EXPECT_FALSE(cache.find("b"));
  EXPECT_TRUE(cache.find("c"));
}

TEST_F(CacheTest, NothingIsRemovedWhileAnotherRunUsesIt) {
  const Cache busy(path("cache"));
  put(busy, "a");
  {
    const Cache other(path("cache"), 0);
  }
  EXPECT_TRUE(busy.find("a"));
  EXPECT_TRUE(fs::exists(busy.scratch()));
}

}  // namespace
}  // namespace bobbin::toolchain
