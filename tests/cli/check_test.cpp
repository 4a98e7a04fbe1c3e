// bobbin check and bobbin c++ --check, on the programs of tests/pitfalls.

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

fs::path pitfalls() { return source_folder() / "tests/pitfalls"; }

testing::AssertionResult is_diagnosed(const Outcome& outcome, const std::string& diagnosis) {
  if (diagnosis == "clean") {
    return outcome.err.empty() ? exits(outcome) : testing::AssertionFailure() << outcome.err;
  }
  if (outcome.err.starts_with("bobbin: " + diagnosis + ": ")) return exits(outcome, 1);
  return testing::AssertionFailure() << outcome.ending() << ", not " << diagnosis << ":\n"
                                     << outcome.err;
}

class CheckShapes : public TargetTest {
 protected:
  void check_every_shape(const std::string& optimisation) {
    const fs::path folder = pitfalls() / "shapes";
    const Strings compiler{"c++",        "--check",    "--arch", GetParam(),
                           "-std=c++20", optimisation, "-w"};
    for (const std::string name : {"libplugin", "libsmall"}) {
      ASSERT_TRUE(exits(bobbin(
          compiler + Strings{"-shared", "-fPIC", folder / (name + ".cpp"), "-o", name + ".so"})));
    }
    ASSERT_TRUE(exits(bobbin(compiler + Strings{folder / "main.cpp", folder / "faults.cpp",
                                                folder / "legal.cpp", "-o", "shapes"})));
    const Strings shapes = lines_of(bobbin({"run", "./shapes"}).out);
    ASSERT_GE(shapes.size(), 48U);
    for (const std::string& line : shapes) {
      const Strings words = split(line);
      EXPECT_TRUE(is_diagnosed(bobbin({"run", "./shapes", words.at(0)}), words.at(1))) << line;
    }
  }
};

TEST_P(CheckShapes, EachGetsItsDiagnosis) {
  check_every_shape("-O0");
  if (is_host(target())) check_every_shape("-O2");
}
FOR_EVERY_TARGET(CheckShapes);

using Check = CliTest;

TEST_F(Check, EachPitfallGetsTheDiagnosisOnItsFirstLine) {
  int count = 0;
  for (const fs::path& file : list_folder(pitfalls())) {
    if (file.extension() != ".cpp") continue;
    const std::string diagnosis = split(lines_of(read_file(file)).front()).back();
    EXPECT_TRUE(is_diagnosed(bobbin({"check", file}), diagnosis)) << file;
    ++count;
  }
  EXPECT_GE(count, 9);
  EXPECT_FALSE(left_temporary_files());
}

TEST_F(Check, AReportNamesTheVariableTheThreadsAndThreeLines) {
  write("my folder/log.cpp", R"(#include <pthread.h>
struct Log { int size = 0; ~Log() { size = -1; } };
Log& log_of_thread() { thread_local Log log; return log; }
struct Report { ~Report() { ++log_of_thread().size; } };
void* work(void*) { thread_local Report report; log_of_thread(); return nullptr; }
int main() { pthread_t thread; pthread_create(&thread, 0, work, 0); pthread_join(thread, 0); }
)");
  const Outcome outcome = bobbin({"check", "my folder/log.cpp"});
  EXPECT_TRUE(says(outcome, 1, "the thread_local 'log_of_thread()::log' of thread 2"));
  EXPECT_TRUE(says(outcome, 1, "used in thread 2\n    log.cpp:4  Report::~Report()"));
  EXPECT_TRUE(says(outcome, 1, "made in thread 2\n    log.cpp:3  log_of_thread()"));
  EXPECT_TRUE(says(outcome, 1, "destroyed at the end of thread 2\n    log.cpp:2  Log::~Log()"));
}

TEST_F(Check, ACleanProgramKeepsItsArgumentsOutputAndStatus) {
  write("echo.c",
        "#include <stdio.h>\nint main(int n, char** v) { puts(*v); puts(v[1]); return n + 5; }");
  const Outcome outcome = bobbin({"check", "-O2", "echo.c", "--", "two words"});
  EXPECT_TRUE(exits(outcome, 7));
  EXPECT_EQ(outcome.out + outcome.err, "./echo\ntwo words\n");
}

TEST_F(Check, RefusesAProgramThatWasNotBuiltForIt) {
  EXPECT_TRUE(refuses(bobbin({"check", "/bin/sh"}), "was not built for checking"));
}

}  // namespace
}  // namespace bobbin::toolchain
