// bobbin compare.

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

class CompareTest : public CliTest {
 protected:
  // Writes a.c, whose main has this body. In it, ON_GLIBC tells the runtimes apart.
  void program(const std::string& body) const {
    write("a.c", R"(
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
static int has_few_keys(void) {
  pthread_key_t key;
  for (int i = 0; i < 2000; ++i) if (pthread_key_create(&key, 0)) return 1;
  return 0;
}
#define ON_GLIBC has_few_keys()
int main(int argc, char** argv) {)" +
                     body + "}\n");
  }
};

TEST_F(CompareTest, MixedSourcesWithFlagsAreTheSame) {
  write("my \"dir\"/é.c", "#include <math.h>\ndouble wave(double x) { return sin(x) * SCALE; }\n");
  write("my \"dir\"/wave.h", "extern \"C\" double wave(double);\n");
  write("it's $(main).cpp",
        "#include <cstdio>\n#include <wave.h>\n"
        "int main(int n, char** v) { printf(\"%s %a\\n\", v[0], wave(n)); return 3; }\n");
  const Outcome outcome = bobbin({"compare", "-std=c++20", "-Werror", "-I", "my \"dir\"",
                                  "it's $(main).cpp", "-DSCALE=2", "my \"dir\"/é.c"});
  EXPECT_TRUE(prints(outcome, "same: 1 line on stdout, 0 on stderr, exit 3\n"));
  EXPECT_FALSE(left_temporary_files());
}

TEST_F(CompareTest, FilesMayBeNamedAndSavedAsOnWindows) {
  write("Status.H", "constexpr int status = STATUS;\r\n");
  write("flags.rsp", "\xef\xbb\xbf-DSTATUS=4\r\n-O1\r\n");
  for (const char* name : {"A.CPP", "b.Cpp", "C.CC"}) {
    write(name, "\xef\xbb\xbf#include \"Status.H\"\r\nint main() { return status; }\r\n");
    EXPECT_TRUE(says(bobbin({"compare", "@flags.rsp", "Status.H", name}), 0, "exit 4")) << name;
    EXPECT_TRUE(exits(bobbin({"check", "@flags.rsp", name, "Status.H"}), 4)) << name;
  }
}

TEST_F(CompareTest, TmpdirMayBeEmptyButNotWrong) {
  program("");
  EXPECT_TRUE(exits(bobbin({"compare", "a.c"}, {"TMPDIR="})));
  EXPECT_TRUE(refuses(bobbin({"compare", "a.c"}, {"TMPDIR=absent"}), "folder in absent: No such"));
}

TEST_F(CompareTest, OnlyTheSanitizerForUndefinedBehaviourIsAllowed) {
  program("return argc + 1;");
  for (const std::string name : {"address", "leak", "thread"}) {
    EXPECT_TRUE(refuses(bobbin({"compare", "-fsanitize=" + name, "a.c"}), "only on glibc")) << name;
  }
  EXPECT_TRUE(says(bobbin({"compare", "-fsanitize=undefined", "a.c"}), 0, "exit 2"));
}

TEST_F(CompareTest, EachKindOfDifferenceIsShown) {
  program(R"(
    int glibc = ON_GLIBC;
    printf("both\n%s\n", glibc ? "left" : "right");
    if (!glibc) fputs("\xff\x1b[2J\n", stderr);
    fflush(stdout);
    if (glibc) abort();)");
  const Outcome outcome = bobbin({"compare", "a.c"});
  EXPECT_TRUE(says(outcome, 1, "left  | right\n"));
  EXPECT_TRUE(says(outcome, 1, "> \\xff\\x1b[2J\n"));
  EXPECT_TRUE(says(outcome, 1, "SIGABRT | exit 0\n"));
  EXPECT_TRUE(says(outcome, 1, "different: stdout, stderr, exit status\n"));
  EXPECT_FALSE(outcome.out.contains("\x1b"));
}

TEST_F(CompareTest, WhatVariesByItselfIsMarkedAndHidesNothing) {
  program(R"(printf("process %d says %d\n", getpid(), argc > 1 && ON_GLIBC);)");
  const Outcome varying = bobbin({"compare", "a.c"});
  EXPECT_TRUE(says(varying, 0, " ~ process "));
  EXPECT_TRUE(says(varying, 0, "same, but for what varies by itself (1 line)"));
  EXPECT_TRUE(says(bobbin({"compare", "a.c", "--", "x"}), 1, "says 1 | process"));
}

TEST_F(CompareTest, IgnoreMasksMatches) {
  program(R"(printf("keys %d\n", ON_GLIBC ? 1024 : 7);)");
  EXPECT_TRUE(exits(bobbin({"compare", "--ignore", "[a-z]", "a.c"}), 1));
  EXPECT_TRUE(exits(bobbin({"compare", "--ignore", "x", "--ignore", "\\d+$", "a.c"}), 0));
  EXPECT_TRUE(refuses(bobbin({"compare", "--ignore", "(", "a.c"}), "not a regular expression"));
}

TEST_F(CompareTest, BothRunsGetAllOfTheInput) {
  program(R"(
    long count = 0;
    while (count < atol(argv[1]) && getchar() != EOF) ++count;
    return count == atol(argv[1]) ? 0 : 9;)");
  ASSERT_TRUE(exits(shell("gcc a.c && seq 100000 >numbers")));
  EXPECT_TRUE(says(shell("bobbin compare ./a.out -- 588895 <numbers"), 0, "exit 0"));
  EXPECT_TRUE(says(shell("cat numbers | bobbin compare ./a.out -- 588895"), 0, "exit 0"));
  EXPECT_TRUE(says(shell("cat numbers | bobbin compare ./a.out -- 588896"), 0, "exit 9"));
  EXPECT_TRUE(says(shell("yes | bobbin compare ./a.out -- 1000000"), 0, "exit 0"));
  // An input that stays open and silent holds up no program that does not read it.
  EXPECT_TRUE(says(shell("mkfifo idle && bobbin compare ./a.out -- 0 <>idle"), 0, "exit 0"));
}

TEST_F(CompareTest, AHangOnOneSideIsADifference) {
  program("if (ON_GLIBC) pause();");
  EXPECT_TRUE(says(bobbin({"compare", "--timeout", "2", "a.c"}), 1, "timed out | exit 0"));
}

TEST_F(CompareTest, EndlessOutputIsCutOff) {
  program(R"(static char block[1 << 16]; for (;;) fwrite(block, 1, sizeof block, stdout);)");
  EXPECT_TRUE(refuses(bobbin({"compare", "a.c"}), "more than 64 MiB"));
}

TEST_F(CompareTest, TroubleExitsWith2) {
  write("bad.c", "int main(void) { return nothing; }");
  write("notes.txt", "words");
  write("net.c", "#include <netdb.h>\nint main(void) { freeaddrinfo(0); }");
  EXPECT_TRUE(says(bobbin({"compare", "bad.c"}), 2, "bad.c does not compile"));
  EXPECT_TRUE(
      says(bobbin({"compare", "net.c"}), 2, "freeaddrinfo, which glibc has and Bobbin lacks"));
  EXPECT_TRUE(refuses(bobbin({"compare"}), "no input file"));
  EXPECT_TRUE(refuses(bobbin({"compare", "absent.c"}), "absent.c: No such file"));
  EXPECT_TRUE(refuses(bobbin({"compare", "notes.txt"}), "is not a program"));
  EXPECT_TRUE(refuses(bobbin({"compare", "-c", "bad.c"}), "would not make a program"));
  EXPECT_TRUE(refuses(bobbin({"compare", "--timeout", "soon", "bad.c"}), "expected a number"));
  EXPECT_FALSE(left_temporary_files());
}

// The compiler in the test's folder answers with a made-up libc.so.6.
TEST_F(CompareTest, AnUnknownGlibcGetsAWarningAboutLibm) {
  if (host_target().known_libm_versions.empty()) GTEST_SKIP() << "this libm has no such needs";
  program("");
  write("tools/gcc", "#!/bin/sh\necho \"$PWD/libc.so.6\"\n");
  ASSERT_TRUE(exits(shell("gcc a.c && chmod +x tools/gcc")));
  const auto with_version = [&](const std::string& version) {
    write("libc.so.6", "GNU C Library (GNU libc) stable release version " + version + ".\n");
    return shell("PATH=$PWD/tools:$PATH bobbin compare ./a.out");
  };
  EXPECT_TRUE(says(with_version("2.99"), 0, "has glibc 2.99, and Bobbin knows where libm looks"));
  const Outcome known = with_version("2.36");
  EXPECT_TRUE(exits(known));
  EXPECT_EQ(known.err, "");
}

TEST_F(CompareTest, TroubleOnOneTargetLeavesTheOthersTheirTurn) {
  for (const char* name : {"i386", "arm", "riscv64", "s390x"}) {
    if (!fs::exists(build_folder() / "lib/bobbin" / name)) GTEST_SKIP() << "no runtime: " << name;
  }
  write("a.c", R"(
#include <unistd.h>
#ifdef __i386__
#error too small
#endif
_Atomic char small;  // on riscv64, this takes libatomic
int main(void) {
#ifdef __arm__
  pause();
#endif
  return small++;
})");
  const Outcome outcome =
      bobbin({"compare", "--timeout", "2", "--arch", "i386,riscv64,arm,s390x", "a.c"});
  EXPECT_TRUE(says(outcome, 2, "on i386, a.c does not compile"));
  EXPECT_TRUE(says(outcome, 2, "on arm, ./a timed out"));
  EXPECT_EQ(join(split(outcome.out, " "), " "),
            "target Bobbin against glibc against riscv64\n"
            "i386 trouble: not built\n"
            "riscv64 same -\n"
            "arm trouble: not run to its end\n"
            "s390x same same\n");
  EXPECT_TRUE(refuses(bobbin({"compare", "--arch", "arm,s390x", "absent.c"}),
                      "on arm, s390x, absent.c: No such file"));
}

using CompareOnTarget = TargetTest;
FOR_EVERY_TARGET(CompareOnTarget);

TEST_P(CompareOnTarget, SaysWhetherItDiffersFromTheHost) {
  write("a.c",
        "#include <stdio.h>\n#include <stdlib.h>\n"
        "int main(int n, char** v) { printf(\"%s %zu\\n\", v[0], sizeof v); fflush(0); abort(); }");
  const Outcome outcome =
      bobbin({"compare", "--arch", std::string(host_target().name) + ',' + GetParam(), "a.c"});
  if (is_host(target())) {
    EXPECT_TRUE(says(outcome, 0, "same: 1 line on stdout, 0 on stderr, SIGABRT"));
    return;
  }
  const bool alike = target().bits == host_target().bits;
  ASSERT_TRUE(exits(outcome, alike ? 0 : 1));
  EXPECT_EQ(join(split(lines_of(outcome.out).back()), " "),
            GetParam() + (alike ? " same same" : " same different: stdout"));
}

}  // namespace
}  // namespace bobbin::toolchain
