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
