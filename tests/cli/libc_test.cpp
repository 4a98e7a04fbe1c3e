// What the C library promises of a whole link.

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

using CLibrary = CliTest;

// The limit is for this target: others have longer instructions, or pad to larger pages.
TEST_F(CLibrary, StaticHelloIsSmall) {
  write("puts.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }\n");
  write("printf.c", "#include <stdio.h>\nint main(int n, char** v) { printf(\"%d\\n\", n); }\n");
  for (const char* source : {"puts.c", "printf.c"}) {
    ASSERT_TRUE(exits(bobbin({"cc", "--arch=x86_64", "-O2", "-static", "-s", source})));
    EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "1\n"));
    EXPECT_LT(read("a.out").size(), 40'000U) << source;
  }
}

// A static link drops unused sections, but not those that a program finds by their bounds.
TEST_F(CLibrary, StaticLinkKeepsTablesThatTheLinkerGathers) {
  write("a.c", R"(
#include <stdio.h>
__attribute__((used, section("table"))) static const int entry = 7;
extern const int __start_table[];
int main(void) { printf("%d\n", __start_table[0]); })");
  ASSERT_TRUE(exits(bobbin({"cc", "-O2", "-static", "a.c"})));
  EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "7\n"));
}

// libstdc++ writes into a FILE's buffer itself, whatever state the stream is in.
TEST_F(CLibrary, StdPrintWorksOnEveryKindOfStream) {
  write("a.cpp", R"(
#include <cstdlib>
#include <print>
#include <string>
const std::string kLong(20000, 'x');
void fill(FILE* file) {
  std::print(file, "a{}", 1);
  std::fputs("b", file);
  std::println(file, "{}", kLong);
  std::fflush(file);
  std::print(file, "c\nd");
}
void check(std::string_view text) { std::print("{} ", text == "a1b" + kLong + "\nc\nd"); }
std::string contents(FILE* file) {
  std::string text(30000, 0);
  std::rewind(file);
  text.resize(std::fread(text.data(), 1, text.size(), file));
  return text;
}
int main() {
  static char small[7];
  for (char* buffer : {static_cast<char*>(nullptr), small}) {
    for (int mode : {_IOFBF, _IOLBF, _IONBF}) {
      FILE* file = std::tmpfile();
      std::setvbuf(file, buffer, mode, sizeof small);
      fill(file);
      check(contents(file));
      std::rewind(file);  // from reading back to writing
      fill(file);
      check(contents(file));
      std::fclose(file);
    }
  }
  char* text = nullptr;
  std::size_t size = 0;
  FILE* memory = open_memstream(&text, &size);
  fill(memory);
  std::fclose(memory);
  check({text, size});
  std::println("end");
})");
  std::string expected;
  for (int i = 0; i < 13; ++i) expected += "true ";
  for (const char* link : {"-pie", "-static"}) {
    ASSERT_TRUE(exits(bobbin({"c++", "-std=c++23", link, "a.cpp"})));
    EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), expected + "end\n")) << link;
  }
}

// Each of these reaches the C library from inside libstdc++.a, which may refer to it only weakly.
TEST_F(CLibrary, StaticLinkHasWhatLibstdcxxUsesByItself) {
  write("alone.cpp", R"(
#include <chrono>
#include <condition_variable>
#include <print>
int main() {
  std::condition_variable().notify_all();
  using namespace std::chrono;
  std::println("{}", zoned_time("Europe/Paris", sys_days(2020y / 7 / 1)));
})");
  write("threads.cpp", R"(
#include <future>
#include <print>
int main() {
  std::promise<int> promise;
  auto future = promise.get_future();
  std::thread([&] { promise.set_value_at_thread_exit(7); }).detach();
  std::println("{}", future.get());
})");
  ASSERT_TRUE(exits(bobbin({"c++", "-std=c++23", "-static", "alone.cpp"})));
  EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "2020-07-01 02:00:00 CEST\n"));
  ASSERT_TRUE(exits(bobbin({"c++", "-std=c++23", "-static", "threads.cpp"})));
  EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "7\n"));
}

// Older headers do not declare these.
TEST_F(CLibrary, HasWhatNewerGlibcAdds) {
  write("a.c", R"(
#include <stdio.h>
size_t strlcpy(char*, const char*, size_t), strlcat(char*, const char*, size_t);
unsigned stdc_first_leading_one_us(unsigned short), stdc_count_zeros_uc(unsigned char);
int main(void) {
  printf("%u %u %u ", stdc_first_leading_one_us(1), stdc_first_leading_one_us(0), stdc_count_zeros_uc(3));
  printf("%w8x %w16x %w64x %wf32d ", 0x1ff, 0x1ffff, 1LL << 32, -5L);
  char text[6];
  printf("%zu ", strlcpy(text, "abc", sizeof text));
  printf("%zu ", strlcat(text, "defg", sizeof text));
  printf("%zu ", strlcat(text, "x", 2));
  printf("%zu %s\n", strlcpy(text, "xy", 0), text);
})");
  ASSERT_TRUE(exits(bobbin({"cc", "a.c"})));
  EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "16 0 6 ff ffff 100000000 -5 3 7 3 2 abcde\n"));
}

}  // namespace
}  // namespace bobbin::toolchain
