// Help, and an installation: moved, under an awkward name, and used from CMake.

#include "tests/cli/harness.h"
#include "toolchain/cli/help.h"

namespace bobbin::toolchain {
namespace {

using Help = CliTest;

TEST_F(Help, EveryCommandIsDescribedEverywhere) {
  const std::string manual = bobbin({"manual"}).out;
  for (const RegisteredCommand& command : registered_commands()) {
    const std::string name(command.description.name);
    EXPECT_TRUE(says(bobbin({"--help"}), 0, "\n  " + name + ' '));
    EXPECT_TRUE(says(bobbin({name, "--help"}), 0, "\nExamples:\n"));
    EXPECT_TRUE(manual.contains(".SS \\&bobbin " + replace_all(name, "-", "\\-") + ' ')) << name;
  }
  EXPECT_TRUE(prints(bobbin({"--version"}), "bobbin " BOBBIN_VERSION "\n"));
  EXPECT_TRUE(refuses(bobbin({"complete"}), "unknown command 'complete'"));
  EXPECT_TRUE(refuses(bobbin({"suite", "--colour"}), "unknown option --colour"));
}

TEST_F(Help, BashCompletes) {
  const auto complete = [&](const Strings& words) {
    return shell(R"(source <(bobbin completion bash); COMP_WORDS=(bobbin "$@"); COMP_CWORD=$#
                    _bobbin; echo "${COMPREPLY[*]}")",
                 words);
  };
  EXPECT_TRUE(prints(complete({"su"}), "suite\n"));
  EXPECT_TRUE(prints(complete({"suite", "--ju"}), "--junit\n"));
  EXPECT_TRUE(prints(complete({"compare", "a.c", "--arch", "ri"}), "riscv64\n"));
  EXPECT_TRUE(prints(complete({"suite", "--show", "whole-st"}), "whole-story\n"));
}

// zsh completes only in its line editor, so one is given a terminal, a line and Tab.
// Ctrl-T then saves the line.
TEST_F(Help, ZshCompletes) {
  write("pool.cpp", "");
  write("type.zsh", R"zsh(
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "$1; source <(bobbin completion zsh)"
zpty -w shell 'save() { print -r -- $BUFFER >line; exit }; zle -N save; bindkey "^T" save'
zpty -w -n shell "$2"$'\t\C-T'
while zpty -r shell output; do :; done
cat line)zsh");
  const auto complete = [&](const std::string& line, const std::string& first = "true") {
    return execute({"timeout", "30", "zsh", "-f", "type.zsh", first, line},
                   {"TERM=xterm", "HOME=" + path("").string()});
  };
  EXPECT_TRUE(prints(complete("bobbin su"), "bobbin suite \n"));
  EXPECT_TRUE(prints(complete("bobbin compare --arch ri"), "bobbin compare --arch riscv64 \n"));
  EXPECT_TRUE(prints(complete("bobbin compare po"), "bobbin compare pool.cpp \n"));
  EXPECT_TRUE(prints(complete("bobbin suite --ju", "autoload -U compinit; compinit -i"),
                     "bobbin suite --junit \n"));
}

TEST_F(Help, TargetsSaysWhatToInstall) {
  EXPECT_TRUE(says(bobbin({"targets"}), 0, "ready (native)"));
  EXPECT_TRUE(says(bobbin({"targets", "ppc64el"}, {"PATH=/nowhere"}), 0,
                   "install g++-powerpc64le-linux-gnu qemu-user"));
}

TEST_F(Help, ColourIsForTerminalsOnly) {
  const auto coloured = [&](const Strings& environment) {
    return execute({"script", "-qec", "bobbin targets", "/dev/null"}, environment)
        .out.contains("\x1b[");
  };
  EXPECT_TRUE(coloured({"TERM=xterm", "NO_COLOR="}));
  EXPECT_FALSE(coloured({"TERM=xterm", "NO_COLOR=1"}));
  EXPECT_FALSE(bobbin({"targets"}, {"TERM=xterm"}).out.contains("\x1b["));
}

class Installed : public CliTest {
 protected:
  void SetUp() override {
    ASSERT_TRUE(exits(execute({"cmake", "--install", build_folder(), "--prefix", path("first")})));
    bin_ = path("first/bin");
  }

  void move_to(const std::string& name) {
    fs::rename(bin_.parent_path(), path(name));
    bin_ = path(name) / "bin";
  }
};

TEST_F(Installed, WorksAfterAMoveToAnAwkwardName) {
  write("a.c", "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n");
  ASSERT_TRUE(exits(bobbin({"cc", "a.c", "-o", "before"})));
  move_to("it's a \"prefix\", é $x");
  EXPECT_TRUE(prints(bobbin({"run", "./before"}), "hello\n"));
  ASSERT_TRUE(exits(execute({bin_ / "bobbin-cc", "a.c", "-o", "after"})));
  EXPECT_TRUE(prints(execute({"./after"}), "hello\n"));
  EXPECT_TRUE(says(bobbin({"compare", "-static", "a.c"}), 0, "same"));
  EXPECT_TRUE(says(bobbin({"suite", "A1", "dlsym-tls-variable"}), 0, "2 passed"));
  for (const char* file : {"man/man1/bobbin.1", "bash-completion/completions/bobbin",
                           "doc/bobbin/tests/scenarios/whole-story/main.cpp",
                           "doc/bobbin/tests/pitfalls/double-delete.cpp"}) {
    EXPECT_GT(fs::file_size(bin_ / "../share" / file), 0U);
  }
}

TEST_F(Installed, FindPackageGivesComparisons) {
  move_to("moved é");
  write("project/a.c", "int main(int argc, char** argv) { return argc; }\n");
  write("project/CMakeLists.txt", R"(
cmake_minimum_required(VERSION 4.4)
project(User NONE)
find_package(Bobbin )" BOBBIN_VERSION R"( REQUIRED)
enable_testing()
bobbin_add_comparison(agrees SOURCES a.c FLAGS -O2 ARGS x y))");
  ASSERT_TRUE(exits(execute({"cmake", "-G", "Ninja", "-S", "project", "-B", "out",
                             "-DCMAKE_PREFIX_PATH=" + bin_.parent_path().string()})));
  EXPECT_TRUE(says(execute({"ctest", "--test-dir", "out", "-V"}), 0, "0 on stderr, exit 3"));
}

// GoogleTest takes long to compile, so one foreign target stands for all.
TEST_F(Installed, TheGoogleTestExampleRunsUnderQemu) {
  move_to("moved é");
  const fs::path share = bin_.parent_path() / "share";
  const fs::path toolchain = share / "bobbin/toolchains/aarch64.cmake";
  if (!fs::exists(toolchain)) GTEST_SKIP() << "this build has no runtime for aarch64";
  ASSERT_TRUE(exits(execute({"cmake", "-G", "Ninja", "-S", share / "doc/bobbin/examples/googletest",
                             "-B", "out", "--toolchain", toolchain})));
  ASSERT_TRUE(exits(execute({"cmake", "--build", "out"})));
  EXPECT_TRUE(says(execute({"ctest", "--test-dir", "out"}), 0, "100% tests passed out of 2"));
  EXPECT_TRUE(says(bobbin({"targets", "out/counter_test"}), 0, "\naarch64 "));
}

}  // namespace
}  // namespace bobbin::toolchain
