// The heap's pure parts: size classes, bins, and the policy for keeping free memory.
#include <gtest/gtest.h>

#include "rt/heap/retention.h"
#include "rt/heap/sizes.h"

namespace bobbin::heap {
namespace {

TEST(SizeClasses, EachRequestGetsTheSmallestClassThatHoldsIt) {
  for (std::size_t request = 0; request <= kLargestSmall; ++request) {
    const std::size_t size_class = class_for(request);
    const std::size_t extent = class_extent(size_class);
    ASSERT_LT(size_class, kClasses);
    ASSERT_EQ(extent % kAlignment, 0U);
    ASSERT_GE(extent - kHeaderSize, request);
    ASSERT_TRUE(extent == kSmallestExtent || extent - kAlignment - kHeaderSize < request);
  }
  EXPECT_EQ(class_for(kLargestSmall + 1), kClasses);
}

TEST(SizeClasses, ACacheListIsWorthHavingButBounded) {
  for (std::size_t size_class = class_for(0); size_class < kClasses; ++size_class) {
    EXPECT_GE(cache_limit(size_class), 8U);
    EXPECT_LE(cache_limit(size_class) * class_extent(size_class), 32 * kKiB);
  }
}

// Any chunk of a later bin can then serve a request, and wastes little.
TEST(Bins, RiseWithTheExtentInStepsOfAnEighthAtMost) {
  std::size_t bin_start = kSmallestChunk;
  for (std::size_t extent = kSmallestChunk; extent <= kLargestRegion; extent += extent / 64) {
    ASSERT_GE(bin_for(extent), bin_for(bin_start));
    ASSERT_LT(bin_for(extent), kBins);
    if (bin_for(extent) != bin_for(bin_start)) bin_start = extent;
    ASSERT_LT(extent - bin_start, bin_start / 8 + 1);
  }
}

class RetentionPolicy : public testing::Test {
 protected:
  struct Clock {
    static inline std::uint32_t time = 0;
    static std::uint32_t now() { return time; }
  };

  void give_back_and_retake(std::size_t size, std::uint32_t pause) {
    policy.note_given_back(size);
    Clock::time += pause;
    policy.note_allocation(0, size);
  }

  Retention<Clock> policy;
};

TEST_F(RetentionPolicy, KeepsLittleAtFirst) {
  EXPECT_EQ(policy.surplus(kAlwaysKept, 0), 0U);
  EXPECT_EQ(policy.surplus(8 * kMiB, 0), 8 * kMiB);
}

TEST_F(RetentionPolicy, LeavesABusyHeapItsGaps) {
  EXPECT_EQ(policy.surplus(8 * kMiB, 16 * kMiB), 0U);
  EXPECT_EQ(policy.surplus(16 * kMiB, 16 * kMiB), 16 * kMiB);
}

TEST_F(RetentionPolicy, KeepsWhatItSoonHadToTakeBack) {
  give_back_and_retake(8 * kMiB, 10);
  EXPECT_EQ(policy.surplus(9 * kMiB, 0), 0U);
  EXPECT_EQ(policy.surplus(40 * kMiB, 0), 40 * kMiB);
  EXPECT_EQ(policy.surplus(9 * kMiB, 0), 9 * kMiB);
}

TEST_F(RetentionPolicy, LearnsNothingFromMemoryNeededMuchLater) {
  give_back_and_retake(8 * kMiB, 2 * kPeriod);
  EXPECT_EQ(policy.surplus(8 * kMiB, 0), 8 * kMiB);
}

TEST_F(RetentionPolicy, KeepsAVastAmountOnlyBesideAVastHeapOrAfterMoreRounds) {
  give_back_and_retake(500 * kMiB, 10);
  EXPECT_EQ(policy.surplus(300 * kMiB, 400 * kMiB), 0U);
  EXPECT_EQ(policy.surplus(100 * kMiB, kMiB), 100 * kMiB);
  give_back_and_retake(100 * kMiB, 10);
  EXPECT_EQ(policy.surplus(100 * kMiB, kMiB), 0U);
}

TEST_F(RetentionPolicy, GivesBackWhatLiesUnused) {
  give_back_and_retake(8 * kMiB, 10);
  std::size_t surplus = 0;
  for (unsigned frees = 0; frees < 3 * kFreesPerLook && surplus == 0; ++frees) {
    ++Clock::time;
    surplus = policy.surplus(8 * kMiB, 0);
  }
  EXPECT_EQ(surplus, 8 * kMiB);
}

}  // namespace
}  // namespace bobbin::heap
