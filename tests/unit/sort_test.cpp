// Both of qsort's algorithms are stable. The second runs only when there is no memory.
#include "rt/libc/misc/sort.h"

#include <gtest/gtest.h>

#include <array>
#include <random>
#include <vector>

namespace bobbin::misc {
namespace {

TEST(Sort, KeepsTheOrderOfEqualItems) {
  using Item = std::array<char, 3>;
  const auto in_order = [](const char* left, const char* right) { return *left <= *right; };
  std::mt19937 random(1);
  for (std::size_t count = 2; count < 200; ++count) {
    std::vector<Item> expected(count);
    for (std::size_t at = 0; at < count; ++at) {
      expected[at] = {static_cast<char>(random() % (1 + count % 40)), static_cast<char>(at), 0};
    }
    std::vector<Item> merged = expected;
    std::vector<Item> in_place = expected;
    std::vector<char> spare(count * sizeof(Item));
    std::ranges::stable_sort(expected, {}, [](const Item& item) { return item[0]; });

    merge_sort(reinterpret_cast<char*>(merged.data()), count, sizeof(Item), spare.data(), in_order);
    SortInPlace<decltype(in_order)>{reinterpret_cast<char*>(in_place.data()), sizeof(Item),
                                    in_order}
        .sort(0, count);
    ASSERT_EQ(merged, expected);
    ASSERT_EQ(in_place, expected);
  }
}

}  // namespace
}  // namespace bobbin::misc
