// bobbin cc, c++ and run.

#include <csignal>

#include "tests/cli/harness.h"
#include "toolchain/driver/toolchain.h"

namespace bobbin::toolchain {
namespace {

constexpr std::string_view kHello = "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n";
constexpr std::string_view kUsesRegex = R"(
#include <regex.h>
#include <stdio.h>
int main(int argc, char** argv) {
  regex_t regex;
  if (argc > 1) regcomp(&regex, argv[1], 0);
  puts("fine");
})";
constexpr std::string_view kThreaded = R"(
#include <iostream>
#include <string>
#include <thread>
thread_local std::string word = "fresh";
int main() {
  word = "main";
  std::thread([] { try { throw word; } catch (std::string& s) { std::cout << s << ' '; } }).join();
  std::cout << word << '\n';
})";

using Cc = CliTest;
using RunCommand = CliTest;
using CcOnTarget = TargetTest;
FOR_EVERY_TARGET(CcOnTarget);

// On riscv64, glibc's start file has a .preinit_array, which follows .tdata without alignment.
TEST_P(CcOnTarget, RunsAPlainProgramWhoseTlsImageEndsWithinAWord) {
  write("a.c", "__thread char tag = 7;\nint main(void) { return tag; }\n");
  ASSERT_TRUE(exits(execute(Toolchain{&target()}.command(Language::kC) + Strings{"a.c"})));
  EXPECT_TRUE(exits(bobbin({"run", "./a.out"}), 7));
}

TEST_P(CcOnTarget, BuildsAndRunsInEveryWay) {
  write("a.cpp", kThreaded);
  ASSERT_TRUE(exits(bobbin({"c++", "--arch", GetParam(), "-c", "a.cpp"})));
  ASSERT_TRUE(exits(bobbin({"c++", "--arch", GetParam(), "a.o", "-pthread", "-o", "dynamic"})));
  ASSERT_TRUE(exits(
      bobbin({"c++", "--arch=" + GetParam(), "a.o", "-static", "-o", "static", "-Wl,-Map=map"})));
  ASSERT_TRUE(
      exits(execute(Toolchain{&target()}.command(Language::kCxx) + Strings{"a.o", "-o", "plain"})));
  for (const char* program : {"./dynamic", "./static", "./plain"}) {
    EXPECT_TRUE(prints(bobbin({"run", program}), "fresh main\n")) << program;
  }

  // The map names each archive member that was linked as ARCHIVE(MEMBER).
  const std::string map = read("map");
  EXPECT_TRUE(map.contains("libbobbin.a("));
  EXPECT_FALSE(map.contains("libc.a("));
  for (const std::string& line : lines_of(map)) {
    if (!line.starts_with("LOAD ") || !(line.ends_with("crt1.o") || line.ends_with("/libc.a")))
      continue;
    EXPECT_TRUE(line.contains("/lib/bobbin/")) << line;
  }
}

TEST_F(Cc, TheRuntimeItselfSetsTheThreadPointer) {
  if (host_target().name != "x86_64") GTEST_SKIP() << "arch_prctl is x86_64's";
  write("a.c",
        "#include <stdio.h>\nint main(void) { printf(\"%p\", __builtin_thread_pointer()); }");
  ASSERT_TRUE(exits(bobbin({"cc", "-static", "a.c"})));
  const Outcome traced = execute({"strace", "-e", "trace=arch_prctl", "./a.out"});
  EXPECT_TRUE(says(traced, 0, "arch_prctl(ARCH_SET_FS, " + traced.out + ')'));
}

TEST_F(Cc, OtherArgumentsPassThrough) {
  EXPECT_TRUE(prints(bobbin({"cc", "-dumpmachine"}), execute({"gcc", "-dumpmachine"}).out));
  EXPECT_TRUE(
      prints(execute({bin_ / "bobbin-c++", "--version"}), execute({"g++", "--version"}).out));
  write("it's é.c", "#include <stdio.h>\nint main(void) { puts(WORD); }\n");
  write("flags", R"(-static "it's é.c" '-DWORD="[a, b]"' -o a\ b)");
  ASSERT_TRUE(exits(execute({bin_ / "bobbin-cc", "@flags", "-lm", "-ldl", "-lrt", "-lpthread"})));
  EXPECT_TRUE(prints(execute({"./a b"}), "[a, b]\n"));
}

TEST_F(Cc, ClangCanBeTheCompiler) {
  write("a.cpp", kThreaded);
  EXPECT_TRUE(says(bobbin({"cc", "--version"}, {"BOBBIN_COMPILER=clang"}), 0, "clang version"));
  ASSERT_TRUE(exits(bobbin({"c++", "--compiler", "clang", "-Werror", "-c", "a.cpp"})));
  for (const char* mode : {"-pie", "-static"}) {
    ASSERT_TRUE(exits(bobbin({"c++", "--compiler", "clang", "-Werror", mode, "a.o"})));
    EXPECT_TRUE(prints(bobbin({"run", "a.out"}), "fresh main\n"));
  }
}

TEST_F(Cc, TroubleIsExplained) {
  write("bad.c", "int main(void) { return nothing; }");
  EXPECT_TRUE(says(bobbin({"cc", "bad.c"}), 2, "nothing"));
  EXPECT_TRUE(says(bobbin({"cc", "-c", "absent.c"}), 2, "absent.c"));
  EXPECT_TRUE(refuses(bobbin({"cc", "--arch", "vax", "bad.c"}), "unknown target 'vax'"));
  EXPECT_TRUE(refuses(bobbin({"cc", "--arch", "s390x", "bad.c"}, {"PATH=/nowhere"}),
                      "install the package g++-s390x-linux-gnu"));
}

TEST_F(Cc, AFunctionThatBobbinLacksIsExplainedButATypoIsNot) {
  write("a.c", kUsesRegex);
  EXPECT_TRUE(says(bobbin({"cc", "a.c"}), 2, "regcomp, which glibc has and Bobbin lacks"));
  write("typo.c", "int regcmop(void);\nint main(void) { return regcmop(); }");
  const Outcome typo = bobbin({"cc", "--allow-missing", "typo.c"});
  EXPECT_TRUE(says(typo, 2, "regcmop"));
  EXPECT_FALSE(typo.err.contains("Bobbin lacks"));
}

TEST_F(Cc, AStaticProgramIsToldThatItHasNoDlopen) {
  write("a.c",
        "#include <dlfcn.h>\nint main(int n, char** v) { return n > 1 && dlopen(v[1], 1); }");
  EXPECT_TRUE(says(bobbin({"cc", "-static", "a.c"}), 2, "link it without -static"));
  ASSERT_TRUE(exits(bobbin({"cc", "-static", "--allow-missing", "a.c"})));
  EXPECT_TRUE(says(execute({"./a.out", "x"}), 127, "dlopen"));
}

TEST_F(Cc, AllowMissingPutsTheErrorOffUntilTheCall) {
  write("a.c", kUsesRegex);
  for (const char* flag : {"-pie", "-static", "-fuse-ld=lld", "-fuse-ld=mold"}) {
    SCOPED_TRACE(flag);
    ASSERT_TRUE(prints(shell("bobbin cc --allow-missing \"$1\" -x c - <a.c 2>&1", {flag}), ""));
    EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "fine\n"));
    EXPECT_TRUE(says(bobbin({"run", "./a.out", "x"}), 127, "regcomp"));
  }
  EXPECT_FALSE(left_temporary_files());
}

TEST_F(Cc, AllowMissingServesLibrariesToo) {
  write("lib.c", replace_all(kUsesRegex, "int main(",
                             "void from_host(void);\nvoid (*keep)(void) = from_host;\nvoid work("));
  write("a.c",
        "void work(int, char**);\nvoid from_host(void) {}\nint main(int n, char** v) { work(n, v); "
        "}");
  ASSERT_TRUE(exits(bobbin(
      {"cc", "--allow-missing", "-shared", "-fPIC", "-Wl,-z,now", "lib.c", "-o", "libx.so"})));
  ASSERT_TRUE(exits(bobbin({"cc", "a.c", "./libx.so"})));
  EXPECT_TRUE(prints(bobbin({"run", "./a.out"}), "fine\n"));
  EXPECT_TRUE(says(bobbin({"run", "./a.out", "x"}), 127, "regcomp"));
}

TEST_F(RunCommand, InputArgumentsStatusAndSignalsAreTheProgramsOwn) {
  write("a.c", R"(
#include <signal.h>
#include <stdio.h>
int main(int argc, char** argv) {
  for (int i = 0; i < argc; ++i) printf("<%s>", argv[i]);
  for (int c; (c = getchar()) != EOF;) putchar(c);
  if (argc == 1) raise(SIGUSR1);
  return 42;
})");
  ASSERT_TRUE(exits(execute({"gcc", "a.c"})));
  EXPECT_TRUE(says(shell("echo in | bobbin run ./a.out --help '' -- --missing '[a,b]'"), 42,
                   "<./a.out><--help><><--><--missing><[a,b]>in\n"));
  const Outcome killed = bobbin({"run", "--", "a.out"});
  EXPECT_EQ(killed.end, Outcome::End::kSignalled);
  EXPECT_EQ(killed.status, 128 + SIGUSR1);
}

TEST_F(RunCommand, ACheckedProgramGetsTheCheckingRuntime) {
  write("a.c", "#include <stdlib.h>\nint main(void) { char* p = malloc(8); free(p); return *p; }");
  ASSERT_TRUE(exits(bobbin({"cc", "--check", "a.c"})));
  EXPECT_TRUE(says(bobbin({"run", "./a.out"}), 1, "use-after-free"));
}

TEST_F(RunCommand, MissingListsWhatBobbinLacks) {
  write("a.c", kUsesRegex);
  write("hello.c", kHello);
  ASSERT_TRUE(exits(shell("gcc a.c -o a && gcc hello.c -o hello")));
  EXPECT_TRUE(says(bobbin({"run", "--missing", "./a"}), 1, "regcomp"));
  EXPECT_TRUE(prints(bobbin({"run", "--missing", "./hello"}), ""));
}

TEST_F(RunCommand, WhatCannotRunGetsOneLine) {
  write("hello.c", kHello);
  write("empty", "");
  write("script", "#!/bin/sh\n");
  write("libc.so", "/* GNU ld script */\n");
  ASSERT_TRUE(exits(
      shell("gcc -c -fPIC hello.c && gcc hello.o -o hello && gcc -shared hello.o -o lib.so && "
            "gcc -static hello.o -o static && mkfifo fifo && mkdir folder")));
  write("stub", read("hello").substr(0, 30));
  write("half", read("hello").substr(0, 3000));
  write("alien", read("hello").replace(18, 2, "\x7f\x7f"));
  const std::pair<const char*, const char*> files[] = {{"absent", "No such file"},
                                                       {"folder", "is a folder"},
                                                       {"empty", "is empty"},
                                                       {"script", "is a script"},
                                                       {"libc.so", "linker script"},
                                                       {"hello.c", "not an ELF file"},
                                                       {"fifo", "not a regular file"},
                                                       {"stub", "cut short"},
                                                       {"half", "cut short"},
                                                       {"alien", "does not support"},
                                                       {"hello.o", "object file"},
                                                       {"lib.so", "shared library"},
                                                       {"static", "has glibc linked into it"}};
  for (const auto& [file, cause] : files) EXPECT_TRUE(refuses(bobbin({"run", file}), cause));
}

}  // namespace
}  // namespace bobbin::toolchain
