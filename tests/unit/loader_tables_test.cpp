// The address map, and packed relocations.
// sources: loader/address_map.cpp
#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <thread>
#include <vector>

#include "loader/address_map.h"

namespace bobbin::loader {
namespace {

// Library n lies at (n + 1) * kStep, and a gap follows it.
class AddressMap : public testing::Test {
 protected:
  static constexpr std::size_t kCount = 64;
  static constexpr Word kStep = 0x2000;
  static constexpr elf::Segment kSegment = [] {
    elf::Segment segment = {};
    segment.p_type = PT_LOAD;
    segment.p_memsz = kStep / 2;
    return segment;
  }();

  AddressMap() {
    for (std::size_t n = 0; n < kCount; ++n) all_[n].image = {(n + 1) * kStep, {&kSegment, 1}};
  }
  ~AddressMap() override {
    for (std::size_t n = 0; n < kCount; ++n) {
      if (present_[n]) toggle(n);
    }
  }

  void toggle(std::size_t n) {
    present_[n] = !present_[n];
    present_[n] ? add_addresses(all_[n]) : remove_addresses(all_[n]);
  }
  static Library* at(std::size_t n, Word offset) {
    return library_at(reinterpret_cast<void*>((n + 1) * kStep + offset));
  }

  Library all_[kCount];
  bool present_[kCount] = {};
  std::mt19937 random_{1};
};

TEST_F(AddressMap, FindsTheFirstAndLastByteAndNothingBetweenLibraries) {
  for (int step = 0; step < 500; ++step) {
    toggle(random_() % kCount);
    for (std::size_t n = 0; n < kCount; ++n) {
      Library* wanted = present_[n] ? &all_[n] : nullptr;
      ASSERT_TRUE(at(n, 0) == wanted && at(n, kStep / 2 - 1) == wanted) << step;
      ASSERT_TRUE(!at(n, kStep / 2) && !at(n, ~Word{0})) << step;
    }
  }
}

TEST_F(AddressMap, AReaderIsRightWhileOthersComeAndGo) {
  toggle(0);  // the lowest, which every change moves
  std::jthread reader([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) ASSERT_EQ(at(0, 8), &all_[0]);
  });
  for (int step = 0; step < 100000; ++step) toggle(1 + random_() % (kCount - 1));
}

std::vector<Word> pack(const std::vector<Word>& addresses) {
  constexpr Word kSpan = (8 * sizeof(Word) - 1) * sizeof(Word);
  std::vector<Word> packed;
  for (auto next = addresses.begin(); next != addresses.end();) {
    packed.push_back(*next++);
    for (Word base = packed.back() + sizeof(Word); next != addresses.end() && *next < base + kSpan;
         base += kSpan) {
      packed.push_back(1);
      for (; next != addresses.end() && *next < base + kSpan; ++next) {
        packed.back() |= Word{2} << (*next - base) / sizeof(Word);
      }
    }
  }
  return packed;
}

TEST(PackedRelocations, GiveBackTheAddressesAtEveryDensity) {
  std::mt19937 random(1);
  for (const unsigned widest_gap : {1U, 2U, 10U, 63U, 64U, 200U}) {
    std::vector<Word> addresses = {0x1000};
    while (addresses.size() < 1000) {
      addresses.push_back(addresses.back() + (1 + random() % widest_gap) * sizeof(Word));
    }
    const std::vector<Word> packed = pack(addresses);
    const elf::Relocations relocations = {{}, {}, packed};
    std::vector<Word> seen;
    EXPECT_TRUE(relocations.all_packed([&](Word vaddr) { return seen.emplace_back(vaddr) != 0; }));
    EXPECT_EQ(seen, addresses) << widest_gap;
    EXPECT_FALSE(relocations.all_packed([&](Word vaddr) { return vaddr != addresses[500]; }));
  }
}

}  // namespace
}  // namespace bobbin::loader
