// Keys, their values, and the list of thread_local destructors.
// sources: tests/unit/host_pool.cpp
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>
#include <vector>

#include "rt/thread/destructor_list.h"
#include "rt/thread/key_table.h"
#include "tests/unit/host_pool.h"

namespace bobbin::thread {
namespace {

void* value(std::uintptr_t number) { return reinterpret_cast<void*>(number); }
KeyDestructor code_at(std::uintptr_t address) { return reinterpret_cast<KeyDestructor>(address); }

class Keys : public testing::Test {
 protected:
  ~Keys() override {
    kernel::pool_is_exhausted = false;
    values_.release();
    table_.release();
  }

  Key create(KeyDestructor destructor = nullptr) {
    Key key = 0;
    EXPECT_EQ(table_.create(key, destructor), 0);
    return key;
  }
  void* get(Key key) { return values_.get(table_, key); }
  bool set(Key key, void* to) {
    return values_.replace(table_, key, to) || values_.set(table_, key, to);
  }

  KeyTable table_;
  KeyValues values_;
};

TEST_F(Keys, AgreeWithASimpleModel) {
  std::mt19937 random(1);
  std::map<Key, void*> model;
  for (int step = 0; step < 20000; ++step) {
    const auto key = static_cast<Key>(random() % 200);
    if (step % 3 == 0) {
      Key lowest = 0;
      while (model.contains(lowest)) ++lowest;
      ASSERT_EQ(create(), lowest);
      model[lowest] = nullptr;
    } else if (step % 3 == 1) {
      ASSERT_EQ(table_.remove(key) == 0, model.erase(key) == 1);
    } else if (model.contains(key)) {
      model[key] = value(random() % 4);
      ASSERT_TRUE(set(key, model[key]));
    }
    const auto probe = static_cast<Key>(random() % 200);
    ASSERT_EQ(table_.exists(probe), model.contains(probe));
    ASSERT_EQ(get(probe), model.contains(probe) ? model[probe] : nullptr) << step;
  }
}

TEST_F(Keys, AFullTableRefusesUntilOneIsDeleted) {
  for (Key key = 0; key < KeyTable::kCapacity; ++key) ASSERT_EQ(create(), key);
  Key unused = 0;
  EXPECT_EQ(table_.create(unused, nullptr), EAGAIN);
  EXPECT_EQ(table_.remove(KeyTable::kCapacity), EINVAL);
  EXPECT_EQ(values_.bytes_held(), 0U);
  ASSERT_EQ(table_.remove(70000), 0);
  EXPECT_EQ(create(), 70000U);
}

TEST_F(Keys, ScatteredHolesAreFilledLowestFirst) {
  constexpr Key kCount = 5000;
  std::mt19937 random(2);
  std::set<Key> holes;
  for (Key key = 0; key < kCount; ++key) create();
  for (int step = 0; step < 20000; ++step) {
    if (const auto key = static_cast<Key>(random() % kCount); random() % 2 == 0) {
      ASSERT_EQ(table_.remove(key), holes.insert(key).second ? 0 : EINVAL);
    } else if (!holes.empty()) {
      ASSERT_EQ(create(), holes.extract(holes.begin()).value());
    }
  }
  for (const Key hole : holes) ASSERT_EQ(create(), hole);
  EXPECT_EQ(create(), kCount);
}

TEST_F(Keys, TheFirstKeyNeedsMemory) {
  Key unused = 0;
  kernel::pool_is_exhausted = true;
  EXPECT_EQ(table_.create(unused, nullptr), ENOMEM);
  EXPECT_EQ(table_.remove(0), EINVAL);
  kernel::pool_is_exhausted = false;
  EXPECT_EQ(create(), 0U);
}

TEST_F(Keys, ADestructorGoesWithItsKeyOrItsLibrary) {
  const Key inside = create(code_at(0x1000));
  const Key outside = create(code_at(0x2000));
  const std::uintptr_t first = table_.generation(outside);
  table_.drop_destructors(0x1000, 0x2000);
  EXPECT_TRUE(table_.exists(inside));
  EXPECT_EQ(table_.destructor(inside, first), nullptr);
  EXPECT_EQ(table_.destructor(outside, first), code_at(0x2000));
  ASSERT_EQ(table_.remove(outside), 0);
  ASSERT_EQ(create(code_at(0x3000)), outside);
  EXPECT_EQ(table_.destructor(outside, first), nullptr);
}

TEST_F(Keys, ARoundTakesLaterValuesAndLeavesEarlierOnes) {
  for (int i = 0; i < 100; ++i) create();
  ASSERT_TRUE(set(1, value(1)));
  std::vector<Key> seen;
  const auto run = [&](Key key, std::uintptr_t, void*) {
    seen.push_back(key);
    EXPECT_EQ(get(key), nullptr);
    EXPECT_TRUE(key != 1 || (set(0, value(1)) && set(99, value(1))));  // the array moves
  };
  EXPECT_TRUE(values_.drain(run));
  EXPECT_EQ(seen, (std::vector<Key>{1, 99}));
  EXPECT_TRUE(values_.drain(run));
  EXPECT_FALSE(values_.drain(run));
  EXPECT_EQ(seen, (std::vector<Key>{1, 99, 0}));
}

TEST_F(Keys, WithoutMemoryNothingIsLost) {
  for (int i = 0; i < 100; ++i) create();
  ASSERT_TRUE(set(0, value(7)));
  kernel::pool_is_exhausted = true;
  EXPECT_FALSE(set(99, value(8)));
  EXPECT_TRUE(set(99, nullptr));
  EXPECT_EQ(get(0), value(7));
  values_.clear();
  EXPECT_EQ(get(0), nullptr);
}

TEST(DestructorList, RunsEachOnceNewestFirstWhileEntriesAddMoreOrDrainAgain) {
  std::mt19937 random(1);
  DestructorList list;
  std::set<void*> pending;
  std::uintptr_t made = 0;
  const auto add = [&] {
    pending.insert(value(++made));
    EXPECT_TRUE(list.add({nullptr, value(made), nullptr}));
  };
  const auto check = [&](Destructor destructor) {
    ASSERT_FALSE(pending.empty());
    EXPECT_EQ(destructor.object, *pending.rbegin());
    pending.erase(destructor.object);
  };
  for (int i = 0; i < 1000; ++i) add();
  list.drain([&](Destructor destructor) {
    check(destructor);
    while (random() % 3 == 0) add();
    if (pending.size() == 100) list.drain(check);  // as when a destructor calls exit
  });
  EXPECT_TRUE(list.empty() && pending.empty());
  list.release();
  EXPECT_EQ(list.bytes_held(), 0U);
}

}  // namespace
}  // namespace bobbin::thread
