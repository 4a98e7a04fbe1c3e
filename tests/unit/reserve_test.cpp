#include "rt/tls/reserve.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <list>
#include <random>
#include <vector>

namespace bobbin::tls {
namespace {

constexpr std::size_t kStart = 1000;
constexpr Quotas kQuotas = {8192, 4096, 512};

// Whether the segment fits anywhere below `limit`, found by trying every position.
bool fits(const std::list<Range>& taken, Segment segment, std::size_t limit) {
  for (std::size_t at = segment.first_start(kStart); at + segment.size <= limit;
       at += segment.align) {
    const auto overlaps = [&](const Range& other) {
      return at < other.end() && other.start < at + segment.size;
    };
    if (std::none_of(taken.begin(), taken.end(), overlaps)) return true;
  }
  return false;
}

TEST(Reserve, GivesRoomExactlyWhenTheRulesAllow) {
  std::mt19937 random(1);
  Reserve reserve(kStart, kQuotas);
  std::list<Range> taken;
  std::size_t used = 0;  // by initial-exec blocks
  for (int step = 0; step < 3000; ++step) {
    SCOPED_TRACE(step);
    if (!taken.empty() && random() % 5 < 2) {
      const auto range = std::next(taken.begin(), static_cast<long>(random() % taken.size()));
      if (range->initial_exec) used -= range->size;
      reserve.give_back(*range);
      taken.erase(range);
      continue;
    }
    const Segment segment = {random(), 1 + random() % 700, std::size_t{1} << random() % 9};
    const bool fixed = random() % 2 == 0;
    const std::size_t limit = fixed ? reserve.end() : kStart + kQuotas.ordinary;
    const std::size_t most = fixed ? kQuotas.initial_exec - used : kQuotas.largest_ordinary;
    const bool allowed = segment.size <= most && fits(taken, segment, limit);

    Range& range = taken.emplace_back();
    ASSERT_EQ(reserve.take(range, segment, fixed), allowed);
    if (!allowed) {
      taken.pop_back();
      continue;
    }
    if (fixed) used += segment.size;
    ASSERT_EQ(reserve.initial_exec_room(), kQuotas.initial_exec - used);
    ASSERT_EQ(range.start % segment.align, segment.vaddr % segment.align);
    ASSERT_TRUE(range.size == segment.size && range.start >= kStart && range.end() <= limit);
    for (const Range& other : taken) {
      ASSERT_TRUE(&other == &range || other.end() <= range.start || range.end() <= other.start);
    }
  }
}

TEST(Reserve, OrdinaryBlocksLeaveTheWholeInitialExecQuota) {
  Reserve reserve(kStart, kQuotas);
  std::list<Range> taken;
  while (reserve.take(taken.emplace_back(), {0, 8, 8}, false)) continue;
  EXPECT_EQ(taken.size() - 1, kQuotas.ordinary / 8);
  EXPECT_TRUE(reserve.take(taken.back(), {0, kQuotas.initial_exec, 8}, true));
  EXPECT_FALSE(reserve.take(taken.emplace_back(), {0, 1, 1}, true));
}

TEST(Reserve, RoomIsWholeAgainAfterAnyOrderOfClosing) {
  Reserve reserve(kStart, kQuotas);
  std::vector<std::size_t> order = {0, 1, 2, 3, 4};
  do {
    Range ranges[5];
    for (Range& range : ranges) ASSERT_TRUE(reserve.take(range, {0, 1600, 64}, true));
    for (const std::size_t index : order) reserve.give_back(ranges[index]);
    ASSERT_TRUE(reserve.empty());
    ASSERT_TRUE(reserve.take(ranges[0], {0, kQuotas.initial_exec, 8}, true));
    ASSERT_EQ(ranges[0].start, kStart);
    reserve.give_back(ranges[0]);
  } while (std::next_permutation(order.begin(), order.end()));
}

TEST(Reserve, ShrinkingKeepsOnlyTheRoomBeforeTheLastBlock) {
  Reserve reserve(kStart, kQuotas);
  Range first;
  Range last;
  ASSERT_TRUE(reserve.take(first, {0, 100, 1}, true) && reserve.take(last, {0, 100, 1}, true));
  reserve.give_back(first);
  reserve.shrink();
  EXPECT_EQ(reserve.end(), last.end());
  EXPECT_FALSE(reserve.take(first, {0, 101, 1}, false));
  EXPECT_TRUE(reserve.take(first, {0, 100, 1}, false));
}

}  // namespace
}  // namespace bobbin::tls
