// However a command ends, none of the program's processes is left.

#include <fmt/core.h>

#include <csignal>

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

// It starts a child and a daemon, which note their numbers in the file $PIDS. Given $LEAVE, it then
// returns; otherwise it hangs.
constexpr std::string_view kFamily = R"(
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
static void stay(int ready) {
  FILE* file = fopen(getenv("PIDS"), "a");
  fprintf(file, "%d\n", getpid());
  fclose(file);
  close(1), close(2), close(ready);
  for (;;) pause();
}
int main(void) {
  int ends[2];
  if (pipe(ends)) return 1;
  if (!fork()) stay(ends[1]);
  if (!fork()) {
    setsid();
    if (fork()) _exit(0);
    stay(ends[1]);
  }
  close(ends[1]);
  if (read(ends[0], ends, 1) == 0 && !getenv("LEAVE")) pause();
})";

class Cleanup : public CliTest {
 protected:
  Cleanup() {
    write("all/family/main.c", kFamily);
    write("all/family/expected.txt", "");
    write("pids", "");
  }

  // Prints the status of `script`, and how many processes it left. They are counted in the same
  // shell, since the harness kills whatever outlives that.
  Outcome survivors_of(const std::string& script) const {
    return shell("export PIDS=$PWD/pids; {\n" + script + R"(
      } >&2
      status=$? left=0
      for pid in $(<pids); do [[ -e /proc/$pid ]] && ((++left)); done
      [[ -s pids ]] && echo "status $status, $left left")");
  }

  static std::string signalled(const std::string& command, int signal) {
    return fmt::format(R"(env --default-signal bobbin {} &
                          until (($(wc -l <pids) >= 2)); do sleep 0.05; done
                          kill -{} $!; wait $!)",
                       command, signal);
  }
};

TEST_F(Cleanup, AfterATimeout) {
  const Outcome compared = survivors_of("bobbin compare --timeout 1.5 all/family/main.c");
  EXPECT_TRUE(prints(compared, "status 2, 0 left\n"));
  EXPECT_TRUE(says(compared, 0, "timed out on both"));
  EXPECT_TRUE(
      prints(survivors_of("bobbin suite --timeout 1 --scenarios all"), "status 1, 0 left\n"));
}

TEST_F(Cleanup, AfterTheProgramHasReturned) {
  EXPECT_TRUE(
      prints(survivors_of("LEAVE=1 bobbin compare all/family/main.c"), "status 0, 0 left\n"));
}

TEST_F(Cleanup, AfterCtrlC) {
  for (const char* command : {"compare all/family/main.c", "trace all/family/main.c",
                              "check all/family/main.c", "suite --scenarios all"}) {
    write("pids", "");
    EXPECT_TRUE(prints(survivors_of(signalled(command, SIGINT)), "status 130, 0 left\n"))
        << command;
    EXPECT_FALSE(left_temporary_files()) << command;
  }
}

TEST_F(Cleanup, AfterSigkill) {
  EXPECT_TRUE(prints(survivors_of(signalled("compare all/family/main.c", SIGKILL) + R"(
    for pid in $(<pids); do timeout 5 tail -s 0.05 --pid $pid -f /dev/null; done)"),
                     "status 0, 0 left\n"));
}

TEST_F(Cleanup, ACheckedProgramThatReturnsKeepsItsDaemons) {
  EXPECT_TRUE(prints(survivors_of("LEAVE=1 bobbin check all/family/main.c"), "status 0, 2 left\n"));
}

}  // namespace
}  // namespace bobbin::toolchain
