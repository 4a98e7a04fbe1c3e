// The string jobs on every width of lanes, for char and wchar_t, against the host's library. Inputs
// end at a page that cannot be read, or start after one.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <string>

#include "arch/word_lanes.h"
#include "rt/libc/string/compare.h"
#include "rt/libc/string/move.h"
#include "rt/libc/string/search.h"
#include "rt/libc/string/span.h"

namespace bobbin::string {
namespace {

// The widest lanes, with their short cuts, so that any host tests the jobs' use of them.
template <class Char>
struct PlainLanes {
  using Unit = Char;
  using Mask = std::conditional_t<sizeof(Unit) == 1, std::uint64_t, std::uint32_t>;
  static constexpr std::size_t kSize = 64;
  static constexpr std::size_t kCount = kSize / sizeof(Unit);
  static constexpr std::size_t kBitsPerUnit = 1;

  static Mask where(auto holds, std::size_t count = kCount) {
    Mask mask = 0;
    for (std::size_t at = 0; at < count; ++at) mask |= Mask{holds(at)} << at;
    return mask;
  }
  static Mask equal(const Unit* block, Unit unit) {
    return where([=](std::size_t at) { return block[at] == unit; });
  }
  static Mask equal_or_null(const Unit* block, Unit unit) {
    return equal(block, unit) | equal(block, 0);
  }
  static Mask differ_first(const Unit* left, const Unit* right, std::size_t count) {
    return where([=](std::size_t at) { return left[at] != right[at]; }, count);
  }
  static Mask differ(const Unit* left, const Unit* right) {
    return differ_first(left, right, kCount);
  }
  static Mask differ_or_null(const Unit* left, const Unit* right) {
    return differ(left, right) | equal(left, 0);
  }
  static void fill_first(Unit* block, Unit unit, std::size_t count) {
    std::fill_n(block, count, unit);
  }
  static void fill(Unit* block, Unit unit) { fill_first(block, unit, kCount); }
};

template <class L>
struct With {
  using Unit = typename L::Unit;
  template <class Job>
  static auto run(auto... arguments) {
    return Job::template run<L>(arguments...);
  }
};

// Whatever this processor has, once there has been enough work to ask it.
template <class Char>
struct Widest {
  using Unit = Char;
  template <class Job>
  static auto run(auto... arguments) {
    static const std::string kMuchWork(4 * kMiB, 'a');
    [[maybe_unused]] static const std::size_t done = run_widest<Length>(kMuchWork.c_str());
    return run_widest<Job>(arguments...);
  }
};

class Fenced {
 public:
  static constexpr std::size_t kSize = 64 * kKiB;  // a whole number of pages on any host

  Fenced() { mprotect(mapping_ + kSize, kSize, PROT_READ | PROT_WRITE); }
  ~Fenced() { munmap(mapping_, 3 * kSize); }
  Fenced(const Fenced&) = delete;
  Fenced& operator=(const Fenced&) = delete;

  // Copies `text` to a place against either fence, or across a page boundary between them.
  template <class Unit>
  Unit* place(const std::basic_string<Unit>& text, std::mt19937& random) {
    constexpr std::size_t kCount = kSize / sizeof(Unit);
    const std::size_t gap = random() % 2 == 0 ? 0 : random() % 70;
    const std::size_t places[] = {gap, kCount - text.size() - gap, kCount / 2 - random() % 200};
    Unit* start = reinterpret_cast<Unit*>(mapping_ + kSize) + places[random() % 3];
    std::ranges::copy(text, start);
    return start;
  }

 private:
  char* mapping_ =
      static_cast<char*>(mmap(nullptr, 3 * kSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

int sign(int value) { return value < 0 ? -1 : std::min(value, 1); }

template <class Runner>
class StringJobs : public testing::Test {
 protected:
  using Unit = typename Runner::Unit;
  using Text = std::basic_string<Unit>;
  using View = std::basic_string_view<Unit>;
  static constexpr std::size_t kLongest = 1200 / sizeof(Unit);
  static constexpr auto kWanted = static_cast<Unit>(sizeof(Unit) == 1 ? 0x80 : 0x100);

  // Neither 0 nor kWanted, but units that could be mistaken for them.
  static Text others() {
    if constexpr (sizeof(Unit) == 1)
      return "\x01\x7f\x81\xff";
    else
      return {1, 0x10000, 0x01000000, -1};
  }

  Text text(std::size_t size) {
    Text units(size, 0);
    for (Unit& unit : units) unit = others()[random_() % 4];
    return units;
  }

  // Checks a job that returns an address against the index that the host's library finds.
  template <class Job>
  void expect_at(std::size_t index, const Unit* text, auto... rest) {
    const Unit* found = Runner::template run<Job>(text, rest...);
    ASSERT_EQ(found ? static_cast<std::size_t>(found - text) : View::npos, index);
  }

  void find() {
    for (std::size_t size = 1; size < kLongest && !HasFailure(); ++size) {
      Text units = text(size - 1) + Unit{0};
      for (std::size_t i = 0; size > 1 && i < size % 3; ++i)
        units[random_() % (size - 1)] = kWanted;
      const Unit* start = left_.place(units, random_);
      const std::size_t limit = random_() % (size + 1);
      const View limited(start, limit);
      ASSERT_EQ(Runner::template run<Length>(start), size - 1);
      ASSERT_EQ(Runner::template run<BoundedLength>(start, limit), std::min(limit, size - 1));
      expect_at<FindOrEnd>(std::min(units.find(kWanted), size - 1), start, kWanted);
      expect_at<FindInString>(units.find(kWanted), start, kWanted);
      expect_at<FindLastInString>(units.rfind(kWanted), start, kWanted);
      expect_at<FindLastInString>(size - 1, start, Unit{0});
      expect_at<Find>(units.find(kWanted), start, kWanted, size);
      expect_at<Find>(limited.find(kWanted), start, kWanted, limit);
      expect_at<Find>(size - 1, start, Unit{0}, SIZE_MAX);
      expect_at<FindLast>(units.rfind(kWanted), start, kWanted, size);
      expect_at<FindLast>(limited.rfind(kWanted), start, kWanted, limit);
    }
  }

  void compare() {
    for (std::size_t size = 1; size < kLongest; ++size) {
      Text units = text(size - 1) + Unit{0};
      const Unit* left = left_.place(units, random_);
      if (size > 1 && size % 3 != 0) units[random_() % (size - 1)] = size % 2 == 0 ? 'a' : '\0';
      const Unit* right = right_.place(units, random_);
      const std::size_t limit = random_() % (size + 1);
      const int order = sign(Text::traits_type::compare(left, right, size));
      const int limited = sign(Text::traits_type::compare(left, right, limit));
      ASSERT_EQ(sign(Runner::template run<Compare>(left, right, size)), order);
      ASSERT_EQ(sign(Runner::template run<Compare>(left, right, limit)), limited);
      ASSERT_EQ(sign(Runner::template run<CompareStrings<Exactly>>(left, right)), order);
      ASSERT_EQ(sign(Runner::template run<CompareStrings<Exactly>>(left, right, limit)), limited);
    }
  }

  void span() {
    Text many = others();
    for (Unit unit = 'a'; unit <= 'z'; ++unit) many += unit;
    for (std::size_t size = 1; size < kLongest; ++size) {
      Text units = text(size);
      if (size % 3 != 0) units[random_() % size] = kWanted;
      const Unit* start = left_.place(units + Unit{0}, random_);
      for (const Text& set : {Text(), Text{kWanted}, others(), many, many.substr(4) + kWanted}) {
        const Unit* members = right_.place(set + Unit{0}, random_);
        ASSERT_EQ(Runner::template run<Span<true>>(start, members),
                  std::min(units.find_first_not_of(set), size));
        ASSERT_EQ(Runner::template run<Span<false>>(start, members),
                  std::min(units.find_first_of(set), size));
      }
    }
  }

  void move_and_fill() {
    for (std::size_t size = 0; size < kLongest; ++size) {
      const std::size_t slack = size % 2 == 0 ? 70 : 2 * size;
      Text expected = text(size + slack);
      Unit* area = left_.place(expected, random_);
      const std::size_t to = random_() % (slack + 1);
      const std::size_t from = random_() % (slack + 1);

      Text::traits_type::move(expected.data() + to, expected.data() + from, size);
      ASSERT_EQ(Runner::template run<Move>(area + to, area + from, size), area + to);
      ASSERT_EQ(Text(area, expected.size()), expected);

      expected.replace(from, size, size, kWanted);
      ASSERT_EQ(Runner::template run<Fill>(area + from, kWanted, size), area + from);
      ASSERT_EQ(Text(area, expected.size()), expected);
    }
  }

  // Text of two letters, one of them rare, is full of near matches and repeats.
  void search() {
    for (std::size_t round = 0; round < 4000 && !HasFailure(); ++round) {
      const auto letters = [&](std::size_t size) {
        Text units(size, 'a');
        for (Unit& unit : units) unit = random_() % (2 + round % 9) == 0 ? 'b' : 'a';
        return units;
      };
      const Text needle = letters(round % 23);
      const Text units = letters(round % 400);
      const std::size_t expected = units.find(needle);
      expect_at<Search>(expected, left_.place(units, random_), units.size(),
                        right_.place(needle, random_), needle.size());
      expect_at<SearchString>(expected, left_.place(units + Unit{0}, random_),
                              right_.place(needle + Unit{0}, random_));
      if (needle.empty()) continue;
      ASSERT_EQ(TwoWay<Unit>(needle).find_in(units),
                expected == View::npos ? nullptr : &units[expected]);
    }
  }

  std::mt19937 random_{1};
  Fenced left_;
  Fenced right_;
};

template <class... Unit>
using Widths = testing::Types<With<arch::WordLanes<Unit>>..., With<arch::Lanes<Unit>>...,
                              With<PlainLanes<Unit>>..., Widest<Unit>...>;
using AllWidths = Widths<char, wchar_t>;
TYPED_TEST_SUITE(StringJobs, AllWidths);

TYPED_TEST(StringJobs, FindTheFirstAndTheLastMatch) { this->find(); }
TYPED_TEST(StringJobs, CompareAsTheHostDoes) { this->compare(); }
TYPED_TEST(StringJobs, SpanMembersOrOthers) { this->span(); }
TYPED_TEST(StringJobs, MoveAndFillOnlyTheirRange) { this->move_and_fill(); }
TYPED_TEST(StringJobs, SearchFindsTheFirstOccurrence) { this->search(); }

template <class Runner>
class NarrowStringJobs : public StringJobs<Runner> {};
TYPED_TEST_SUITE(NarrowStringJobs, Widths<char>);

TYPED_TEST(NarrowStringJobs, IgnoreTheCaseOfLettersOnly) {
  using Job = CompareStrings<IgnoringCase>;
  for (unsigned pair = 0; pair < 0x10000; ++pair) {
    const std::size_t size = pair % 150;
    const char* left = this->left_.place(
        std::string(size, 'q') + static_cast<char>(pair) + "z" + '\0', this->random_);
    const char* right = this->right_.place(
        std::string(size, 'Q') + static_cast<char>(pair >> 8) + "Z" + '\0', this->random_);
    ASSERT_EQ(sign(TypeParam::template run<Job>(left, right)), sign(strcasecmp(left, right)));
    ASSERT_EQ(sign(TypeParam::template run<Job>(left, right, 20U)),
              sign(strncasecmp(left, right, 20)));
  }
}

}  // namespace
}  // namespace bobbin::string
