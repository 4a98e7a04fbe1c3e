// bobbin cc and bobbin c++: the target's own compiler, linking against Bobbin.

#include "toolchain/check/checked_build.h"
#include "toolchain/cli/command.h"
#include "toolchain/driver/missing_functions.h"
#include "toolchain/support/error.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

template <Language kLanguage>
class Compile : public Command {
  void declare(Options& options) override {
    options_.declare(options);
    options.flag("--check", check_, "Build for the checking runtime; see 'bobbin check --help'");
  }

  int run(const Arguments& arguments) override {
    Toolchain toolchain = options_.chosen();
    Strings words = arguments.operands + arguments.for_program;
    if (check_) words = with_checks(toolchain, words);
    if (link_mode(words) == LinkMode::kNone) {
      return status_of(run_attached({toolchain.command(kLanguage) + words}));
    }
    // We read a link's messages before the user does, so the compiler cannot see the terminal.
    if (wants_colour(stderr)) words.insert(words.begin(), "-fdiagnostics-color=always");
    // --allow-missing may run the compiler again, and each run needs a source that is piped in.
    SharedInput input;
    const bool replay = toolchain.allow_missing && has(words, "-");
    const Outcome outcome =
        link_with_bobbin(toolchain, kLanguage, words, [&](const Strings& command) {
          const Invocation invocation{command, {"LANGUAGE=en"}};
          return replay ? capture(invocation, {}, &input) : run_attached(invocation, true);
        });
    std::fwrite(outcome.out.data(), 1, outcome.out.size(), stdout);
    std::fwrite(outcome.err.data(), 1, outcome.err.size(), stderr);
    return status_of(outcome);
  }

  static int status_of(const Outcome& outcome) {
    if (outcome.end != Outcome::End::kExited) fail("the compiler ended with {}", outcome.ending());
    return outcome.succeeded() ? 0 : kTrouble;
  }

  ToolchainOptions options_;
  bool check_ = false;
};

constexpr std::string_view kDetails =
    "Every argument but the options below goes to the compiler. Programs are linked dynamically "
    "unless -static or -static-pie is given. Exits 0, or 2 if the compiler fails.";

const Registration<Compile<Language::kC>> kCc({
    .name = "cc",
    .summary = "Compile like gcc, and link against Bobbin",
    .usage = "COMPILER-ARGUMENTS...",
    .details = kDetails,
    .examples = "bobbin cc -O2 -pthread -o keys keys.c\n"
                "bobbin cc --arch arm64 -shared -fPIC -o plugin.so plugin.c\n"
                "make CC=bobbin-cc",
    .operands = Operands::kCompilerArguments,
});

const Registration<Compile<Language::kCxx>> kCxx({
    .name = "c++",
    .summary = "Compile like g++, and link against Bobbin",
    .usage = "COMPILER-ARGUMENTS...",
    .details = kDetails,
    .examples = "bobbin c++ -std=c++23 -static -o pool pool.cpp\n"
                "bobbin c++ --compiler clang --arch riscv64 -o pool pool.cpp\n"
                "bobbin c++ --allow-missing -o tests tests.cpp -lgtest -lgtest_main",
    .operands = Operands::kCompilerArguments,
});

}  // namespace
}  // namespace bobbin::toolchain
