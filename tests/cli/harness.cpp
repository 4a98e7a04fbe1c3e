#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

constexpr double kSeconds = 500;

testing::AssertionResult judged(bool right, const Outcome& outcome, std::string_view wanted) {
  constexpr std::size_t kMost = 8000;
  return testing::AssertionResult(right)
         << "wanted " << wanted << "\ngot " << outcome.ending() << "\nstdout:\n"
         << outcome.out.substr(0, kMost) << "\nstderr:\n"
         << outcome.err.substr(0, kMost);
}

}  // namespace

CliTest::CliTest() {
  fs::create_directory(root_ / "work");
  fs::create_directory(root_ / "tmp");
  forbid_core_files();
}

Outcome CliTest::execute(const Strings& command, const Strings& environment) const {
  const Strings own{"PATH=" + bin_.string() + ':' + toolchain::environment("PATH"),
                    "TMPDIR=" + (root_ / "tmp").string(),
                    "BOBBIN_CACHE=" + (root_ / "cache").string(), "BOBBIN_COMPILER="};
  return capture({command, own + environment, path("")}, {kSeconds});
}

Outcome CliTest::bobbin(const Strings& arguments, const Strings& environment) const {
  return execute(Strings{bin_ / "bobbin"} + arguments, environment);
}

Outcome CliTest::shell(const std::string& script, const Strings& arguments) const {
  return execute(Strings{"bash", "-c", script, "bash"} + arguments);
}

void CliTest::write(const fs::path& name, std::string_view text) const {
  fs::create_directories(path(name).parent_path());
  write_file(path(name), text);
}

void TargetTest::SetUp() {
  if (!fs::exists(build_folder() / "lib/bobbin" / GetParam() / "libbobbin.so")) {
    GTEST_SKIP() << "this build has no runtime for " << GetParam();
  }
}

Strings all_target_names() {
  Strings names;
  for (const Target& target : arch::kTargets) names.emplace_back(target.name);
  return names;
}

testing::AssertionResult exits(const Outcome& outcome, int status) {
  return judged(outcome.finished() && outcome.status == status, outcome,
                "status " + std::to_string(status));
}

testing::AssertionResult says(const Outcome& outcome, int status, std::string_view text) {
  return judged(exits(outcome, status) && (outcome.out + outcome.err).contains(text), outcome,
                "status " + std::to_string(status) + " and: " + std::string(text));
}

testing::AssertionResult prints(const Outcome& outcome, std::string_view out) {
  return judged(outcome.succeeded() && outcome.out == out, outcome, "stdout:\n" + std::string(out));
}

testing::AssertionResult refuses(const Outcome& outcome, std::string_view cause) {
  return judged(says(outcome, 2, cause) && lines_of(outcome.err).size() == 1, outcome,
                "status 2 and one line with: " + std::string(cause));
}

}  // namespace bobbin::toolchain
