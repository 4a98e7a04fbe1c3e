// The string loops on every width of lanes, against the host's C library. Inputs end at a page that
// cannot be read, or start after one.
#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <cwchar>
#include <random>
#include <string>

#include "arch/word_lanes.h"
#include "rt/libc/string/compare.h"
#include "rt/libc/string/move.h"
#include "rt/libc/string/search.h"

namespace bobbin::string {
namespace {

// Lanes of any width, so that a host without wide vectors tests the wide arithmetic too.
template <std::size_t kBytes>
struct PlainLanes {
  using Mask = std::uint64_t;
  static constexpr std::size_t kSize = kBytes;
  static constexpr std::size_t kBitsPerByte = 1;

  static Mask equal(const char* block, char byte) {
    Mask mask = 0;
    for (std::size_t at = 0; at < kSize; ++at) mask |= Mask{block[at] == byte} << at;
    return mask;
  }
  static Mask equal_wide(const char* block, wchar_t wanted) {
    Mask mask = 0;
    for (std::size_t at = 0; at < kSize; at += 4) {
      if (std::memcmp(block + at, &wanted, 4) == 0) mask |= Mask{0xf} << at;
    }
    return mask;
  }
  static Mask differ(const char* left, const char* right) {
    Mask mask = 0;
    for (std::size_t at = 0; at < kSize; ++at) mask |= Mask{left[at] != right[at]} << at;
    return mask;
  }
  static void fill(char* block, char byte) { std::memset(block, byte, kSize); }
};

class Fenced {
 public:
  static constexpr std::size_t kSize = 64 * kKiB;  // a whole number of pages on any host

  Fenced() { mprotect(mapping_ + kSize, kSize, PROT_READ | PROT_WRITE); }
  ~Fenced() { munmap(mapping_, 3 * kSize); }
  Fenced(const Fenced&) = delete;
  Fenced& operator=(const Fenced&) = delete;

  // Copies `bytes` to a place against either fence, or across a page boundary between them.
  char* place(const std::string& bytes, std::mt19937& random) {
    const std::size_t gap = random() % 2 == 0 ? 0 : random() % 70;
    const std::size_t places[] = {gap, kSize - bytes.size() - gap, kSize / 2 - random() % 200};
    char* start = mapping_ + kSize + places[random() % 3];
    std::ranges::copy(bytes, start);
    return start;
  }

 private:
  char* mapping_ =
      static_cast<char*>(mmap(nullptr, 3 * kSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

int sign(int value) { return value < 0 ? -1 : std::min(value, 1); }

template <class L>
class StringLoops : public testing::Test {
 protected:
  static constexpr std::size_t kLongest = 1200;
  static constexpr char kWanted = '\x80';

  // Neither 0 nor kWanted occurs, but the bytes that could be mistaken for them do.
  std::string text(std::size_t size) {
    std::string bytes(size, 0);
    for (char& byte : bytes) byte = "\x01\x7f\x81\xff"[random_() % 4];
    return bytes;
  }

  std::mt19937 random_{1};
  Fenced left_;
  Fenced right_;
};

using Widths = testing::Types<arch::WordLanes, Lanes, PlainLanes<kShort>>;
TYPED_TEST_SUITE(StringLoops, Widths);

TYPED_TEST(StringLoops, FindTheFirstMatch) {
  constexpr char kWanted = TestFixture::kWanted;
  for (std::size_t size = 1; size < TestFixture::kLongest; ++size) {
    std::string bytes = this->text(size - 1) + '\0';
    if (size > 1 && size % 3 != 0) bytes[this->random_() % (size - 1)] = kWanted;
    const char* text = this->left_.place(bytes, this->random_);
    const std::size_t limit = 1 + this->random_() % size;
    ASSERT_EQ(LengthLoop::run<TypeParam>(text), size - 1);
    ASSERT_EQ(FindOrEndLoop::run<TypeParam>(text, kWanted), strchrnul(text, kWanted));
    ASSERT_EQ(FindLoop::run<TypeParam>(text, kWanted, size), std::memchr(text, kWanted, size));
    ASSERT_EQ(FindLoop::run<TypeParam>(text, kWanted, limit), std::memchr(text, kWanted, limit));
    ASSERT_EQ(FindLoop::run<TypeParam>(text, 0, SIZE_MAX), text + size - 1);
    ASSERT_EQ(find(text, kWanted, limit), std::memchr(text, kWanted, limit));
    ASSERT_EQ(find_last(text, kWanted, size), memrchr(text, kWanted, size));
  }
}

TYPED_TEST(StringLoops, FindOnlyWholeWideCharacters) {
  for (std::size_t count = 1; count < 400; ++count) {
    std::wstring wide(count, 0);
    for (wchar_t& letter : wide) letter = this->random_() % 2 == 0 ? 0x01000000 : 0x00000001;
    const std::size_t at = this->random_() % count;
    wide[at] = count % 2 == 0 ? 0 : 0x100;  // the neighbours have these bytes, but misaligned
    const auto* bytes = reinterpret_cast<const char*>(wide.data());
    ASSERT_EQ(FindWideLoop<false>::run<TypeParam>(bytes, wide[at], 4 * count), 4 * at);
    ASSERT_EQ(find_wide(wide.data(), wide[at], at / 2), at / 2);
  }
}

TYPED_TEST(StringLoops, CompareAsUnsignedBytes) {
  for (std::size_t size = 1; size < TestFixture::kLongest; ++size) {
    std::string bytes = this->text(size - 1) + '\0';
    const char* left = this->left_.place(bytes, this->random_);
    if (size > 1 && size % 3 != 0) bytes[this->random_() % (size - 1)] = size % 2 == 0 ? 'a' : '\0';
    const char* right = this->right_.place(bytes, this->random_);
    const int order = sign(std::memcmp(left, right, size));
    const std::size_t limit = 1 + this->random_() % size;
    ASSERT_EQ(sign(compare(left, right, size)), order);
    ASSERT_EQ(sign(compare_strings(left, right, limit)), sign(std::strncmp(left, right, limit)));
    ASSERT_EQ(sign(CompareStringsLoop<ByBytes>::run<TypeParam>(left, right, SIZE_MAX)), order);
    if (size > kShort) {
      ASSERT_EQ(sign(CompareLoop::run<TypeParam>(left, right, size)), order);
    }
  }
}

TYPED_TEST(StringLoops, IgnoreTheCaseOfLettersOnly) {
  for (unsigned pair = 0; pair < 0x10000; ++pair) {
    const std::size_t size = pair % 150;
    const char* left = this->left_.place(
        std::string(size, 'q') + static_cast<char>(pair) + "z" + '\0', this->random_);
    const char* right = this->right_.place(
        std::string(size, 'Q') + static_cast<char>(pair >> 8) + "Z" + '\0', this->random_);
    ASSERT_EQ(sign(CompareStringsLoop<IgnoringCase>::run<TypeParam>(left, right, SIZE_MAX)),
              sign(strcasecmp(left, right)));
    ASSERT_EQ(sign(compare_strings<IgnoringCase>(left, right, 20)),
              sign(strncasecmp(left, right, 20)));
  }
}

TYPED_TEST(StringLoops, CompareWholeWideCharacters) {
  for (std::size_t count = 1; count < 400; ++count) {
    std::wstring left(count, 0x100);
    std::wstring right = left;
    right[this->random_() % count] = std::array<wchar_t, 4>{0, 1, 0x100, 0x10000}[count % 4];
    ASSERT_EQ(CompareStringsLoop<ByWideCharacters>::run<TypeParam>(
                  reinterpret_cast<const char*>(left.c_str()),
                  reinterpret_cast<const char*>(right.c_str()), SIZE_MAX),
              sign(std::wcscmp(left.c_str(), right.c_str())));
  }
}

TYPED_TEST(StringLoops, SpanMembersOrOthers) {
  for (std::size_t size = 1; size < TestFixture::kLongest; ++size) {
    std::string bytes = this->text(size) + '\0';
    if (size % 3 != 0) bytes[this->random_() % size] = TestFixture::kWanted;
    const char* text = this->left_.place(bytes, this->random_);
    for (const char* members : {"", "\x80", "\x01\x7f\x81\xff"}) {
      ASSERT_EQ(SpanLoop<true>::run<TypeParam>(text, members), std::strspn(text, members));
      ASSERT_EQ(SpanLoop<false>::run<TypeParam>(text, members), std::strcspn(text, members));
      ASSERT_EQ(span_of_few<true>(text, members), std::strspn(text, members));
    }
  }
}

TYPED_TEST(StringLoops, MoveAndFillOnlyTheirRange) {
  for (std::size_t size = 0; size < TestFixture::kLongest; ++size) {
    const std::size_t slack = size % 2 == 0 ? 70 : 2 * size;
    std::string expected = this->text(size + slack);
    char* area = this->left_.place(expected, this->random_);
    const std::size_t to = this->random_() % (slack + 1);
    const std::size_t from = this->random_() % (slack + 1);
    const bool looped = size > std::max<std::size_t>(8 * TypeParam::kSize, kShort);

    std::memmove(expected.data() + to, expected.data() + from, size);
    ASSERT_EQ((looped ? MoveLoop::run<TypeParam> : move)(area + to, area + from, size), area + to);
    ASSERT_EQ(std::string(area, expected.size()), expected);

    std::memset(expected.data() + from, '\x9c', size);
    ASSERT_EQ((looped ? FillLoop::run<TypeParam> : fill)(area + from, '\x9c', size), area + from);
    ASSERT_EQ(std::string(area, expected.size()), expected);
  }
}

// Text of two letters, one of them rare, is full of near matches and repeats.
TYPED_TEST(StringLoops, SearchFindsTheFirstOccurrence) {
  for (std::size_t round = 0; round < 2000; ++round) {
    const auto letters = [&](std::size_t size) {
      std::string bytes(size, 'a');
      for (char& byte : bytes) byte = this->random_() % (2 + round % 9) == 0 ? 'b' : 'a';
      return bytes;
    };
    const std::string needle = letters(1 + round % 23);
    const std::string bytes = letters(needle.size() + TypeParam::kSize + round % 300);
    const std::span<const char> text(this->left_.place(bytes, this->random_), bytes.size());
    const void* expected = memmem(text.data(), text.size(), needle.data(), needle.size());
    ASSERT_EQ(SearchLoop::run<TypeParam>(text, needle), expected) << needle << " in " << bytes;
    ASSERT_EQ(TwoWay<char>(needle).find_in(text), expected) << needle << " in " << bytes;
  }
}

}  // namespace
}  // namespace bobbin::string
