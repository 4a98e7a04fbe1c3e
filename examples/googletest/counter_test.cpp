// A counter that threads bump without sharing a cache line: each has a part of its own, which it
// adds to the total when it ends.

#include <gtest/gtest.h>

#include <atomic>
#include <thread>
#include <vector>

namespace {

std::atomic<long> total;

struct Part {
  long count = 0;
  ~Part() { total += count; }
};

thread_local Part part;

TEST(Counter, EachThreadStartsFromZero) {
  part.count = 7;
  long seen = -1;
  std::thread([&] { seen = part.count; }).join();
  EXPECT_EQ(seen, 0);
  EXPECT_EQ(part.count, 7);
}

TEST(Counter, PartsAreAddedBeforeJoinReturns) {
  total = 0;
  std::vector<std::thread> threads(8);
  for (std::thread& thread : threads) {
    thread = std::thread([] {
      for (int step = 0; step < 1000; ++step) ++part.count;
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(total, 8000);
}

}  // namespace
