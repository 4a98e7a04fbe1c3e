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
