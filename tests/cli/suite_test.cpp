// bobbin suite, on small scenarios made for each test.

#include <pugixml.hpp>

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

class SuiteTest : public CliTest {
 protected:
  void scenario(const std::string& name, const std::string& comment, const std::string& body,
                const std::string& expected) const {
    write("all/" + name + "/main.c",
          comment +
              "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
              "int main(void) {" +
              body + "}\n");
    write("all/" + name + "/expected.txt", expected);
  }

  Outcome suite(const Strings& arguments = {}) const {
    return bobbin(Strings{"suite", "--scenarios", "all"} + arguments);
  }

  // The row of a scenario, with single spaces.
  static std::string row(const Outcome& outcome, const std::string& name) {
    for (const std::string& line : lines_of(outcome.out)) {
      if (line.starts_with(name + ' ')) return join(split(line), " ");
    }
    return "no row in:\n" + outcome.out + outcome.err;
  }
};

TEST_F(SuiteTest, OnlyBobbinBeingWrongFails) {
  scenario(
      "keys", "// Lesson.\n// covers: C3\n// glibc: It has\n//   1024 keys.\n",
      "pthread_key_t k; for (int i = 0; i < 2000; ++i) if (pthread_key_create(&k, 0)) return 1;",
      "");
  scenario("mended", "// glibc: Once wrong.\n// status: 7\n// env: A=1 B=2\n",
           "puts(getenv(\"B\")); return 7;", "2\n");
  const Outcome good = suite();
  EXPECT_TRUE(says(good, 0, "2 passed, 0 failed, 0 skipped; glibc differs in 1"));
  EXPECT_EQ(row(good, "keys"), "keys C3 ok differs exit 1: It has 1024 keys.");
  EXPECT_EQ(row(good, "mended"), "mended ok ok");

  scenario("wrong", "", "puts(\"got\");", "wanted\n");
  scenario("broken", "", "no C at all", "");
  const Outcome bad = suite();
  EXPECT_TRUE(says(bad, 1, "2 passed, 2 failed"));
  EXPECT_TRUE(says(bad, 1, "wanted   | got"));
  EXPECT_TRUE(row(bad, "broken").starts_with("broken FAIL - does not build"));
  EXPECT_FALSE(left_temporary_files());
}

TEST_F(SuiteTest, PatternsChooseScenarios) {
  scenario("first", "// The first lesson.\n// covers: A1\n", "puts(\"one\");", "one\n");
  scenario("first-again", "// covers: A10\n", "", "");
  const auto listed = [&](const std::string& pattern) {
    return lines_of(suite({"--list", pattern}).out).size();
  };
  EXPECT_EQ(listed("a1"), 1U);
  EXPECT_EQ(listed("first"), 2U);
  EXPECT_EQ(listed("*-AGAIN"), 1U);
  EXPECT_TRUE(refuses(suite({"third"}), "no scenario matches 'third'"));

  const Outcome shown = suite({"--show", "first"});
  for (const char* part :
       {"The first lesson.", "puts(\"one\")", "glibc: right   Bobbin: right\n  one"}) {
    EXPECT_TRUE(says(shown, 0, part));
  }
  EXPECT_FALSE(shown.out.contains("first-again"));
}

TEST_F(SuiteTest, TheCacheFollowsSourcesHeadersAndFlags) {
  write("all/shared word.h", "#define WORD \"old\"\n");
  scenario("a", "#include \"../shared word.h\"\n", "puts(WORD);", "old\n");
  EXPECT_TRUE(says(suite(), 0, "1 source compiled"));
  EXPECT_TRUE(says(suite(), 0, "0 sources compiled"));
  EXPECT_TRUE(says(suite({"--opt", "O0"}), 0, "1 source compiled"));
  EXPECT_TRUE(says(suite({"--no-cache"}), 0, "1 source compiled"));
  write("all/shared word.h", "#define WORD \"new\"\n");
  EXPECT_TRUE(says(suite(), 1, "| new"));
  scenario("a", "", "puts(\"old\");", "old\n");
  EXPECT_TRUE(says(suite(), 0, "1 source compiled"));
}

TEST_F(SuiteTest, TwoRunsCanShareTheCacheAndNoneNeedsOne) {
  for (const char* name : {"a", "b", "c"}) scenario(name, "", "puts(\"x\");", "x\n");
  EXPECT_TRUE(
      exits(shell("bobbin suite --scenarios all & bobbin suite --scenarios all && wait $!")));
  EXPECT_TRUE(exits(shell("BOBBIN_CACHE=/dev/null/cache bobbin suite --scenarios all")));
  EXPECT_FALSE(left_temporary_files());
}

TEST_F(SuiteTest, LibrariesAreBuiltInOrderFromFilesSavedOnWindows) {
  write("all/a/liba.c",
        "\xef\xbb\xbf// links: libb\r\nint b(void);\r\nint a(void) { return b(); }\r\n");
  write("all/a/libb.c", "// flags: -DN=5\r\nint b(void) { return N; }\r\n");
  scenario("a", "// links: liba\r\nint a(void);\n", "printf(\"%d\\n\", a());", "5\r\n");
  EXPECT_TRUE(says(suite(), 0, "1 passed"));
  EXPECT_TRUE(refuses(suite({"--link", "static"}), "nothing was tested: it needs a dynamic link"));
}

TEST_F(SuiteTest, CppMayHaveAnyCaseAndHiddenFilesAreNoSources) {
  write("all/a/main.CPP", "int other(int = 2);\nint main() { return other(); }");
  write("all/a/other.Cpp", "int other(int number) { return number - 2; }");
  write("all/a/._main.cpp", "left by an archiver");
  write("all/a/expected.txt", "");
  EXPECT_TRUE(says(suite(), 0, "1 passed"));
}

TEST_F(SuiteTest, ALineThatIsNearlyADirectiveGetsAWarning) {
  for (const char* comment : {"//\n// Status: 3\n", "//\n//\tstatus : 3\n", "\n// status: 3\n"}) {
    scenario("a", comment, "", "");
    EXPECT_TRUE(says(suite(), 0, "main.c:2: this is no directive; one starts with '// status:'"));
  }
  EXPECT_EQ(bobbin({"suite", "--list"}).err, "");
}

TEST_F(SuiteTest, AFailedLinkIsExplainedByTheLinker) {
  scenario("a", "// flags: -Wl,--no-such-option\n", "", "");
  EXPECT_TRUE(refuses(suite({"--compiler", "clang"}), "unrecognized option"));
}

TEST_F(SuiteTest, IfuncsLinkWithClangOnI386) {
  if (!fs::exists(build_folder() / "lib/bobbin/i386")) GTEST_SKIP() << "no runtime for i386";
  EXPECT_TRUE(
      says(bobbin({"suite", "--arch", "i386", "--compiler", "clang", "ifuncs"}), 0, "1 passed"));
}

TEST_F(SuiteTest, TheMatrixSkipsAndBlamesButNeverPassesThose) {
  scenario("plain", "", "", "");
  scenario("unbuilt", "// axes: opt\n#ifndef __OPTIMIZE__\n#error needs optimisation\n#endif\n", "",
           "");
  scenario("miscompiled", "// axes: compiler\n", "\n#ifdef __clang__\nreturn 1;\n#endif\n", "");
  scenario("linked", "// axes: linker link\n", "", "");
  const Outcome outcome = suite({"--full"});
  EXPECT_TRUE(says(outcome, 0, "15 passed, 0 failed, 1 skipped, 1 lost to the tools"));
  EXPECT_TRUE(says(outcome, 0, "[O0]: error: #error needs optimisation"));
  EXPECT_TRUE(
      says(outcome, 0, "[clang]: exit 1; glibc fails too, so the toolchain or QEMU is at fault"));
  EXPECT_EQ(row(outcome, "linked"), "linked 12/12");
  EXPECT_EQ(row(suite({"--full", "--linker", "lld", "linked"}), "linked"), "linked 4/4");
  EXPECT_TRUE(refuses(suite({"--linker", "link.exe"}), "one of bfd, lld, mold"));
}

TEST_F(SuiteTest, ReportsAreValidWhateverIsPrinted) {
  scenario("good", "", "", "");
  scenario("a<&\">", "", R"(puts("\xff\x01</failure>]]>");)", "");
  const Outcome outcome = suite({"--json", "--junit", "out.xml"});
  ASSERT_TRUE(exits(outcome, 1));
  write("out.json", outcome.out);
  const std::string reader =
      "import json, xml.dom.minidom; xml.dom.minidom.parse('out.xml')\n"
      "suite = json.load(open('out.json', encoding='utf-8'))\n"
      "print(suite['passed'], suite['failed'], [r['verdict'] for r in suite['results']])";
  EXPECT_TRUE(prints(execute({"python3", "-c", reader}), "1 1 ['failed', 'passed']\n"));

  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file(path("out.xml").c_str()));
  const pugi::xml_node failed = junit.select_node("//testcase[failure]").node();
  EXPECT_STREQ(failed.attribute("name").value(), "a<&\">");
  EXPECT_STREQ(failed.child_value("system-out"), "\\xff\\x01</failure>]]>\n");
}

TEST_F(SuiteTest, CheckFailsAScenarioWithALifetimeBug) {
  scenario("clean", "", "puts(\"x\");", "x\n");
  scenario("stale", "// checked: That excuses no report.\n",
           "volatile char* volatile p = malloc(64); free((void*)p); (void)p[40];", "");
  scenario("fills", "// checked: It fills.\n", "printf(\"%d\", *(volatile char*)malloc(99999));",
           "0");
  EXPECT_TRUE(says(suite(), 0, "3 passed"));
  const Outcome checked = suite({"--check"});
  EXPECT_TRUE(says(checked, 1, "2 passed, 1 failed"));
  EXPECT_TRUE(says(checked, 1, "use-after-free"));
}

TEST_F(SuiteTest, AFaultyScenarioIsNamed) {
  scenario("a", "// status: many\n", "", "");
  EXPECT_TRUE(refuses(suite(), "main.c: 'status:' takes a number"));
  scenario("a", "// env: A = 1\n", "", "");
  EXPECT_TRUE(refuses(suite(), "'env:' takes NAME=VALUE"));
  scenario("a", "// axes: colour\n", "", "");
  EXPECT_TRUE(refuses(suite(), "not 'colour'"));
  scenario("a", "", "", "");
  fs::remove(path("all/a/expected.txt"));
  EXPECT_TRUE(refuses(suite(), "expected.txt: No such file"));
}

}  // namespace
}  // namespace bobbin::toolchain
