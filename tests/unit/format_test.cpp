// The printf engine against the host's snprintf.
// sources: rt/libc/stdio/format.cpp rt/libc/stdio/number_text.cpp rt/libc/number/decimal.cpp
// sources: rt/libc/number/natural.cpp
#include "rt/libc/stdio/format.h"

#include <gtest/gtest.h>

#include <cerrno>
#include <cfloat>
#include <climits>
#include <cstdio>
#include <string>

#include "tests/unit/float_text.h"

namespace bobbin::stdio {
namespace {

// Formats through a tiny buffer, so that draining is tested too. A failure gives the error's name.
std::string ours_from_list(const char* text, va_list list) {
  std::string result;
  std::array<char, 7> buffer{};
  const auto drain = [](void* target, const char* data, std::size_t size) {
    static_cast<std::string*>(target)->append(data, size);
    return true;
  };
  Output<char> output(buffer.data(), buffer.size(), drain, &result);
  const int count = format(output, text, list, arch::rounding_mode());
  if (count < 0) return strerrorname_np(errno);
  EXPECT_EQ(static_cast<std::size_t>(count), result.size());
  return result;
}

std::string hosts_from_list(const char* text, va_list list) {
  static std::array<char, 1 << 15> buffer;
  const int count = std::vsnprintf(buffer.data(), buffer.size(), text, list);
  if (count < 0) return strerrorname_np(errno);
  return {buffer.data(), static_cast<std::size_t>(count)};
}

std::string ours(const char* text, ...) { BOBBIN_WITH_VA_LIST(text, ours_from_list(text, list)); }
std::string hosts(const char* text, ...) { BOBBIN_WITH_VA_LIST(text, hosts_from_list(text, list)); }

template <class... Values>
void expect_same(const std::string& text, Values... values) {
  errno = ENOENT;
  const std::string expected = hosts(text.c_str(), values...);
  errno = ENOENT;
  EXPECT_EQ(ours(text.c_str(), values...), expected) << text;
}

std::string random_start(std::mt19937_64& random, std::string_view flags = "-+ #0") {
  std::string text = "%";
  for (const char flag : flags) {
    if (random() % 4 == 0) text += flag;
  }
  if (random() % 2 == 0) text += std::to_string(random() % 30 + 1);
  if (random() % 4 != 0) text += "." + std::to_string(random() % (random() % 8 == 0 ? 400 : 20));
  return text;
}

TEST(Format, IntegersMatchTheHost) {
  std::mt19937_64 random(1);
  const std::array lengths{"hh", "h", "", "l", "ll", "z", "j", "t"};
  for (int i = 0; i < 20000 && !HasFailure(); ++i) {
    const std::uint64_t value = random() >> random() % 64;
    expect_same(random_start(random) + lengths[random() % 8] + "diuoxXbB"[random() % 8],
                random() % 2 == 0 ? value : -value);
  }
  expect_same("%lld %d %hhd", LLONG_MIN, INT_MIN, 128);
}

template <class Float>
void check_random_floats(const char* length, int count) {
  std::mt19937_64 random(2);
  test::in_each_rounding_mode([&](number::Rounding /*mode*/) {
    for (int i = 0; i < count && !testing::Test::HasFailure(); ++i) {
      const char conversion = "aAeEfFgG"[random() % 8];
      // glibc's %#g drops zeros when rounding reaches the exponent form; that has a test below.
      const char* const flags = number::folded(conversion) == 'g' ? "-+ 0" : "-+ #0";
      expect_same(random_start(random, flags) + length + conversion,
                  test::random_float<Float>(random));
    }
  });
}

TEST(Format, DoublesMatchTheHost) { check_random_floats<double>("", 10000); }
TEST(Format, LongDoublesMatchTheHost) { check_random_floats<long double>("L", 2000); }

TEST(Format, EdgesOfFloatingPointMatchTheHost) {
  test::in_each_rounding_mode([](number::Rounding /*mode*/) {
    for (const char* text : {"%f", "%.0f", "%#.0f", "%.1f", "%e", "%.0e", "%g", "%.0g", "%#g", "%a",
                             "%.0a", "%#.0a", "%010F", "%+.1100f", "%.800e", "%.800g"}) {
      for (const double value : {0.0, 0.5, 1.5, 2.5, 0.05, 0.95, 9.5, 99.99, 1e-4, 1e5, 1e6, 1e23,
                                 DBL_MAX, DBL_MIN, DBL_TRUE_MIN, HUGE_VAL, std::nan("")}) {
        expect_same(text, value);
        expect_same(text, -value);
      }
    }
  });
  expect_same("%.16500Lf %Lf %.0La", LDBL_TRUE_MIN, LDBL_MAX, LDBL_MAX);
}

TEST(Format, AlternateGKeepsItsZerosAfterACarry) {
  EXPECT_EQ(ours("%#g", 999999.5), "1.00000e+06");
}

TEST(Format, TextAndOdditiesMatchTheHost) {
  const char* const null = nullptr;
  expect_same("[%s|%8s|%-8s|%.2s|%08.0s]", "abc", "abc", "abc", "abc", "abc");
  expect_same("[%s|%.5s|%8.6s|%ls]", null, null, null, null);
  expect_same("[%c|%3c|%-3c|%c|%lc|%C]", 'a', 'b', 'c', 0, L'd', L'e');
  expect_same("[%ls|%5.2ls|%-5S]", L"wide", L"wide", L"w");
  expect_same("%ls", L"\xd800");
  expect_same("[%p|%8.2p|%p|%+020p|%-9p]", null, null, 0x12L, 0x12L, 0x12L);
  expect_same("[%m|%30m|%.4m|%#m|%%|%5%|%y]");
  expect_same("[%*d|%*d|%.*d|%.*f]", 5, 1, -5, 2, 3, 3, -1, 4.0);
  expect_same("%2147483648d", 1);
  expect_same("ends with %");
}

TEST(Format, PositionsMatchTheHost) {
  expect_same("%3$s %1$d %2$.2f %1$x", 255, 1.5, "three");
  expect_same("%4$*1$.*2$Lf %3$lld %%", 12, 3, 1LL << 40, 2.5L);
}

int count_without_buffer(const char* text, ...) {
  Output<char> output(nullptr, 0);
  BOBBIN_WITH_VA_LIST(text, format(output, text, list, number::Rounding::kNearest));
}

TEST(Format, CountsUpToTheLimitOfAnInt) {
  EXPECT_EQ(count_without_buffer("%.*f", INT_MAX - 2, 1.0), INT_MAX);
  EXPECT_EQ(count_without_buffer("%.*f", INT_MAX, 1.0), -1);
  EXPECT_EQ(errno, EOVERFLOW);
  EXPECT_EQ(count_without_buffer("%.*g", INT_MAX, 0.001953125), 11);
  EXPECT_EQ(count_without_buffer("%*d%*d%*d", INT_MAX, 1, INT_MAX, 1, 3, 1), -1);
}

}  // namespace
}  // namespace bobbin::stdio
