// Short cuts in linking and relocation, which must not change what a program sees.
#include <fmt/format.h>

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

class StaticConstants : public CliTest {
 protected:
  void SetUp() override {
    write("main.c", R"(
      #include <fcntl.h>
      #include <math.h>
      #include <stdio.h>
      #include <unistd.h>
      #ifdef IFUNC
      static int seven(void) { return sin(getpid()) < 2 ? 7 : 0; }
      static void* choose(void) { return seven; }
      int chosen(void) __attribute__((ifunc("choose")));
      #else
      int chosen(void) { return 7; }
      #endif
      int (*const table[])(void) = {chosen};
      static _Thread_local _Alignas(8192) int initial = 5;
      static _Thread_local int zero;
      __attribute__((constructor(300))) static void second(void) { printf("b"); }
      __attribute__((constructor(200))) static void first(void) { printf("a"); }
      __attribute__((destructor)) static void last(void) { puts("z"); }
      static void old_style(void) { printf("c"); }
      __attribute__((used, section(".ctors"))) static void (*entry)(void) = old_style;
      extern char __init_array_start[], __fini_array_start[];
      static int writable(const void* at) { return read(open("/dev/zero", O_RDONLY), (void*)at, 1) == 1; }
      int main(void) {
        int (*const* volatile functions)(void) = table;
        printf(" %d %d %d %ld, ", functions[0](), chosen(), initial + zero, (long)&initial % 8192);
        printf("%d %d %d ", writable(table), writable(__init_array_start), writable(__fini_array_start));
      })");
  }

  void check(const Strings& flags) {
    SCOPED_TRACE(join(flags, " "));
    ASSERT_TRUE(exits(bobbin(Strings{"cc", "-fPIC", "main.c", "-lm"} + flags)));
    EXPECT_TRUE(prints(execute({"./a.out"}), "abc 7 7 5 0, 0 0 0 z\n"));
  }
};

TEST_F(StaticConstants, TheyAreReadOnlyHoweverTheProgramIsLinked) {
  const std::string usual = execute({"ld", "--verbose"}).out;
  const std::size_t start = usual.find('\n', usual.find("====="));
  write("own.ld", usual.substr(start, usual.find("=====", start) - start));
  for (const char* ifunc : {"-UIFUNC", "-DIFUNC"}) {
    check({ifunc, "-static"});
    check({ifunc, "-static", "-fno-plt"});
    check({ifunc, "-static", "-O2", "-flto"});
    check({ifunc, "-static", "-T", "own.ld"});
    check({ifunc, "-static", "-Wl,--script=own.ld"});
    check({ifunc, "-static", "-fuse-ld=bfd"});
    check({ifunc, "-static-pie"});
  }
}

TEST_F(StaticConstants, WithoutAnIfuncTheyAreNeverWritable) {
  if (!host_target().constant_got) GTEST_SKIP() << "this machine's static programs have RELRO";
  check({"-static"});
  const Outcome traced = execute({"strace", "-e", "trace=mprotect", "./a.out"});
  EXPECT_TRUE(says(traced, 0, "exited with 0"));
  EXPECT_FALSE(traced.err.contains("mprotect")) << traced.err;
}

TEST_F(StaticConstants, AProgramCanStillDoWithoutTheRuntime) {
  write("bare.c", "void _start(void) { __builtin_trap(); }");
  EXPECT_TRUE(exits(bobbin({"cc", "-static", "-nostdlib", "bare.c"})));
}

using DirectCalls = CliTest;

// The rounds pass the point at which the runtime asks the processor and turns to wider lanes.
TEST_F(DirectCalls, EachStringFunctionDoesItsOwnJobBeforeAndAfterThat) {
  write("main.c", R"(
    #include <stdio.h>
    #include <string.h>
    int main(void) {
      static char a[2000], b[2000];
      long wrong = 0;
      for (int round = 0; round < 20; ++round) {
        for (size_t n = 2; n < 1100; ++n) {
          char *x = a + round, *y = b + 3 * round;
          wrong += memset(x, 0x100 + 'a', n) != x;
          x[n - 1] = (char)0xe9, x[n] = 0;
          wrong += strlen(x) != n || strnlen(x, n - 1) != n - 1 || strnlen(x, n + 9) != n;
          wrong += memchr(x, 0x1e9, n) != x + n - 1 || memchr(x, 0xe9, n - 1) != NULL;
          wrong += strchr(x, 0xe9) != x + n - 1 || strchr(x, 'b') != NULL;
          wrong += strcpy(y, x) != y || strcmp(x, y) != 0 || memcmp(x, y, n + 1) != 0;
          y[n - 1] = 'b';
          wrong += strcmp(x, y) <= 0 || strncmp(x, y, n - 1) != 0 || strncmp(y, x, n) >= 0;
          wrong += memcmp(x, y, n) <= 0 || memcmp(x, y, n - 1) != 0;
          wrong += memmove(y + 1, y, n) != y + 1 || y[n] != 'b' || y[n - 1] != 'a';
          wrong += memcpy(y, x, n) != y || y[n - 1] != (char)0xe9 || y[n] != 'b';
        }
      }
      printf("%ld wrong", wrong);
    })");
  ASSERT_TRUE(exits(bobbin({"cc", "-fno-builtin", "main.c"})));
  EXPECT_TRUE(prints(execute({"./a.out"}), "0 wrong"));
}

using Interposing = TargetTest;
FOR_EVERY_TARGET(Interposing);

// The loader goes by the library's stored hashes, which lack their lowest bit.
TEST_P(Interposing, TheProgramsDefinitionsWinAmongManyOfALibrarysOwn) {
  std::string library;
  std::string table;
  std::string program = "#include <stdio.h>\nextern int* table[];\n";
  for (int i = 0; i < 600; ++i) {
    library += fmt::format("int name{} = 1;\n", i);
    table += fmt::format("&name{}, ", i);
    if (i % 7 == 0) program += fmt::format("int name{} = 1000;\n", i);
  }
  write("lib.c", library + "int* table[] = {" + table + "};");
  write("main.c", program + R"(int main(void) {
    int sum = 0;
    for (int i = 0; i < 600; ++i) sum += *table[i];
    printf("%d", sum);
  })");
  const Strings cc{"cc", "--arch", GetParam()};
  ASSERT_TRUE(exits(bobbin(cc + Strings{"-fPIC", "-shared", "lib.c", "-o", "lib.so"})));
  ASSERT_TRUE(exits(bobbin(cc + Strings{"main.c", "./lib.so"})));
  EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "86514"));
}

}  // namespace
}  // namespace bobbin::toolchain
