// The parsers of integers and floating-point numbers against the host's strtol and strtod.
// sources: rt/libc/number/parse_float.cpp rt/libc/number/natural.cpp rt/libc/number/round_to.cpp
// sources: rt/libc/number/double_pair.cpp
#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <tuple>

#include "rt/libc/number/conversions.h"
#include "tests/unit/float_text.h"

namespace bobbin::number {
namespace {

// All that a conversion tells its caller: the value's bits, the characters used, and errno.
template <class Convert>
auto observe(const std::string& text, Convert convert) {
  char* end = nullptr;
  errno = 0;
  const auto value = convert(text.c_str(), &end);
  const int error = errno;
  const bool padded = std::numeric_limits<decltype(value)>::digits == kExtended.precision &&
                      sizeof value > sizeof(std::uint64_t);
  const Uint128 bits =
      FloatBytes<std::remove_const_t<decltype(value)>>(value).bits().low_bits(padded ? 80 : 128);
  return std::tuple(bits.high, bits.low, end - text.c_str(), error);
}

void expect_same_floats(const std::string& text) {
  EXPECT_EQ(observe(text, to_float<float, char>), observe(text, strtof)) << text;
  EXPECT_EQ(observe(text, to_float<double, char>), observe(text, strtod)) << text;
  EXPECT_EQ(observe(text, to_float<long double, char>), observe(text, strtold)) << text;
#if __HAVE_FLOAT128
  EXPECT_EQ(observe(text, to_float<_Float128, char>), observe(text, strtof128)) << text;
#endif
}

std::string print(const char* format, int precision, long double value) {
  std::array<char, 1024> text{};
  std::snprintf(text.data(), text.size(), format, precision, value);
  return text.data();
}

TEST(ParseFloat, SyntaxAndLimitsMatchTheHost) {
  test::in_each_rounding_mode([](Rounding /*mode*/) {
    for (const char* text : {"",
                             " ",
                             ".",
                             "-",
                             "-.e1",
                             "e1",
                             "1e",
                             "1e+",
                             "1.e2x",
                             ".5.",
                             " \t+1_",
                             "-0",
                             "0e999999",
                             "00.00100",
                             "1200.",
                             "0x",
                             "0x.",
                             "0x.p1",
                             "0x1p",
                             "0X.8P+1",
                             "0x1.8.",
                             "0x0p99999999999",
                             "inf",
                             "-INFINITY",
                             "infinit",
                             "in",
                             "nan",
                             "-NaN(",
                             "nan()",
                             "nan(123)",
                             "nan(0x7_)",
                             "nan(1 )",
                             "nan(0xffffffffffffffff)",
                             "1e99999999999999999999",
                             "-1e-99999999999999999999",
                             "1e23",
                             "9007199254740993",
                             "1.7976931348623158e308",
                             "1.7976931348623159e308",
                             "2.2250738585072011e-308",
                             "2.2250738585072014e-308",
                             "2.4703282292062327e-324",
                             "2.4703282292062328e-324",
                             "0x1p-1074",
                             "0x1p-1075",
                             "1e4932",
                             "1.2e4932",
                             "1e-4950",
                             "4e-4966",
                             "0x1.00000000000008000000000000000000000001p0",
                             "0x1p16384"}) {
      expect_same_floats(text);
    }
  });
}

TEST(ParseFloat, RandomNumbersMatchTheHost) {
  std::mt19937_64 random(3);
  test::in_each_rounding_mode([&](Rounding /*mode*/) {
    for (int i = 0; i < 2000 && !HasFailure(); ++i) {
      const long double value =
          i % 4 == 0 ? test::random_float<long double>(random) : test::random_float<double>(random);
      expect_same_floats(
          print(i % 5 == 0 ? "%.*La" : "%.*Lg", static_cast<int>(random() % 45), value));
    }
  });
}

// Halfway between two doubles, the very last of hundreds of digits decides.
TEST(ParseFloat, TiesMatchTheHost) {
  std::mt19937_64 random(4);
  for (int i = 0; i < 500 && !HasFailure(); ++i) {
    const auto value = test::random_float<double>(random);
    if (!std::isfinite(value)) continue;
    std::string tie = print("%.*Le", 800, (0.0L + value + std::nextafter(value, 0.0)) / 2);
    expect_same_floats(tie);
    expect_same_floats(tie.insert(tie.find('e'), std::string(i == 0 ? 20000 : 400, '0') + "1"));
  }
}

TEST(ParseFloat, PairOfDoublesHoldsTheNearestAndTheRest) {
  const char* text = "0.1";
  const Unpacked tenth = parse_float(text, kDoublePair, Rounding::kNearest).value;
  const Uint128 bits = encode_pair(tenth);
  EXPECT_EQ(std::bit_cast<double>(bits.low), 0.1);
  EXPECT_EQ(std::bit_cast<double>(bits.high), -0x1.999999999999ap-58);
  const Unpacked back = decode_pair(bits);
  EXPECT_EQ(back.significand, tenth.significand << (tenth.exponent - back.exponent));
}

template <class Int>
void expect_same_integer(const std::string& text, int base, Int (*host)(const char*, char**, int)) {
  EXPECT_EQ(observe(text, [&](auto start, auto end) { return to_integer<Int>(start, end, base); }),
            observe(text, [&](auto start, auto end) { return host(start, end, base); }))
      << text << " in base " << base;
}

TEST(ParseInteger, MatchesTheHost) {
  for (const char* text : {"",
                           " ",
                           "-",
                           "+ 1",
                           " \n-12x",
                           "0",
                           "-0",
                           "089",
                           "0x",
                           "0xg",
                           "-0X1f",
                           "zZ",
                           "\xb1",
                           "@`{",
                           "9223372036854775807",
                           "9223372036854775808",
                           "-9223372036854775808",
                           "-9223372036854775809",
                           "18446744073709551615",
                           "18446744073709551616",
                           "-18446744073709551615",
                           "0x10000000000000000",
                           "99999999999999999999999999999"}) {
    for (const int base : {0, 2, 8, 10, 16, 36}) {
      expect_same_integer(text, base, strtoll);
      expect_same_integer(text, base, strtoull);
    }
  }
}

TEST(ParseInteger, BinaryPrefixBelongsToC23) {
  EXPECT_EQ((to_integer<int, char>("0b101", nullptr, 0, Dialect::kC23)), 5);
  EXPECT_EQ((to_integer<int, char>("0b101", nullptr, 0, Dialect::kC99)), 0);
  EXPECT_EQ((to_integer<int, char>("0b101", nullptr, 16, Dialect::kC23)), 0xb101);
}

}  // namespace
}  // namespace bobbin::number
