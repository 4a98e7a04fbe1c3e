// The gdb script, on the program in debuggee/.
#include <re2/re2.h>

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

const char* const kToPause = "set breakpoint pending on\nbreak pause_here\n";

// Asks about the worker, then about the main thread.
const char* const kQuestions = R"(
bobbin tls counter
bobbin tls ::older
bobbin tls twin
bobbin destructors
bobbin keys
print $tls("counter") + $tls("twin", "main.cpp")
thread 1
bobbin tls counter
bobbin destructors
bobbin keys
)";

std::string debuggee(const char* name) { return source_folder() / "tests/cli/debuggee" / name; }

Strings gdb_command(const std::string& gdb) {
  const std::string script = source_folder() / "toolchain/gdb/bobbin.py";
  return {gdb, "-nx", "-batch", "-x", script, "-x", "commands"};
}

// Looks for the lines in this order, with every address as ADDRESS.
testing::AssertionResult shows(const Outcome& outcome, const Strings& lines) {
  std::string text = outcome.out;
  RE2::GlobalReplace(&text, "0x[0-9a-f]{5,}", "ADDRESS");
  std::size_t position = 0;
  for (const std::string& line : lines) {
    position = text.find(line, position);
    if (position == std::string::npos) {
      return testing::AssertionFailure() << "wanted: " << line << "\ngot:\n" << text << outcome.err;
    }
    position += line.size();
  }
  return exits(outcome);
}

Strings answers(bool with_plugin) {
  const Strings plugin{"plugin.so:\n  ADDRESS  twin = 1.5\n",
                       "1. point: ADDRESS <Point::~Point()>, keeps plugin.so loaded\n"};
  return Strings{"counter = 7\n", "work(void*)::older = {id = 10}\n", "twin = 8\n"} +
         (with_plugin ? plugin : Strings{}) +
         Strings{". work(void*)::newer: ADDRESS <Named::~Named()>\n",
                 ". work(void*)::older: ADDRESS <Named::~Named()>\n"
                 "key 0 = 0x1234, destructor ADDRESS <release(void*)>\n"
                 "key 1 = 0x0, destructor none\n"
                 "$1 = 15\n",
                 "counter = 1\nNo pending destructors.\nkey 0 = 0x0,"};
}

class Gdb : public CliTest {
 protected:
  void build(const Strings& compiler, const std::string& program = "program") const {
    ASSERT_TRUE(exits(execute(compiler + Strings{"-g", "-o", program, debuggee("main.cpp")})));
    ASSERT_TRUE(exits(execute(
        compiler + Strings{"-g", "-shared", "-fPIC", "-o", "plugin.so", debuggee("plugin.cpp")})));
  }

  Outcome debug(const std::string& commands, const Strings& arguments) const {
    write("commands", commands);
    return execute(gdb_command("gdb") + arguments);
  }

  Outcome at_pause(const std::string& commands,
                   const Strings& program = {"./program", "./plugin.so"}) const {
    return debug(kToPause + ("run\n" + commands), Strings{"--args"} + program);
  }
};

const Strings kBacktrace{"#0  pause_here () at ", "#1  ADDRESS in call_back (", "plugin.cpp:12\n",
                         "#2  ADDRESS in work ("};

TEST_F(Gdb, ShowsABacktraceThroughAPluginWithoutTheScript) {
  build({bin_ / "bobbin-c++"});
  EXPECT_TRUE(shows(execute({"gdb", "-nx", "-batch", "-ex", "break pause_here", "-ex", "run", "-ex",
                             "backtrace", "--args", "./program", "./plugin.so"}),
                    kBacktrace));
}

TEST_F(Gdb, ReadsADynamicProgram) {
  build({bin_ / "bobbin-c++"});
  EXPECT_TRUE(shows(at_pause(kQuestions), answers(true)));
  EXPECT_TRUE(says(at_pause("print $tls(\"twin\")"), 1, "Several variables are named twin"));
  EXPECT_TRUE(says(debug("bobbin keys", {"./program"}), 1, "The program is not running."));
}

TEST_F(Gdb, KnowsAStringByItsPlainName) {
  write("a.cpp", R"(#include <string>
thread_local std::string name = "worker";
void pause_here() {}
int main() { name += '!'; pause_here(); })");
  ASSERT_TRUE(exits(bobbin({"c++", "-g", "a.cpp"})));
  EXPECT_TRUE(shows(at_pause("bobbin destructors\nprint $tls(\"name\")\n", {"./a.out"}),
                    {"1. name: ", "$1 = ", "\"worker!\""}));
}

TEST_F(Gdb, ReadsAStaticProgram) {
  ASSERT_TRUE(exits(bobbin({"c++", "-g", "-static", "-DSTATIC", debuggee("main.cpp")})));
  EXPECT_TRUE(shows(at_pause(kQuestions, {"./a.out"}), answers(false)));
}

TEST_F(Gdb, ShowsBytesWithoutDebugInformation) {
  ASSERT_TRUE(exits(bobbin({"c++", "-static", "-DSTATIC", debuggee("main.cpp")})));
  EXPECT_TRUE(shows(at_pause("bobbin tls counter", {"./a.out"}), {"counter = bytes {0x7, 0x0,"}));
}

TEST_F(Gdb, ReadsAnUnmodifiedProgramUnderBobbinRun) {
  build({"g++"}, "it's plain");
  EXPECT_TRUE(shows(at_pause(std::string("backtrace") + kQuestions,
                             {"bobbin", "run", "./it's plain", "./plugin.so"}),
                    kBacktrace + answers(true)));
  EXPECT_TRUE(says(at_pause("bobbin tls", {"./it's plain", "./plugin.so"}), 1, "not on Bobbin"));
}

class GdbStub : public TargetTest {};
FOR_EVERY_TARGET(GdbStub);

TEST_P(GdbStub, ReadsAProgramUnderQemu) {
  const Strings compiler{"c++", "--arch", GetParam(), "-g"};
  ASSERT_TRUE(exits(bobbin(compiler + Strings{"-static", "-DSTATIC", debuggee("main.cpp")})));
  write("commands", "target remote stub\n" + std::string(kToPause) + "continue" + kQuestions);
  const char* const script = R"(
    timeout -s KILL 200 "$1" -g stub ./a.out &
    while [[ ! -S stub ]] && kill -0 $!; do sleep 0.05; done
    "${@:2}" ./a.out)";
  EXPECT_TRUE(
      shows(shell(script, Strings{require_emulator(target())} + gdb_command("gdb-multiarch")),
            answers(false)));
}

}  // namespace
}  // namespace bobbin::toolchain
