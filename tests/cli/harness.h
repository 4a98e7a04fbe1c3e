// Each test of the command works in an empty folder of its own, with its own cache and TMPDIR.
#pragma once

#include <gtest/gtest.h>

#include "toolchain/driver/target.h"
#include "toolchain/support/process.h"

namespace bobbin::toolchain {

inline fs::path build_folder() { return BOBBIN_BUILD_FOLDER; }
inline fs::path source_folder() { return BOBBIN_SOURCE_FOLDER; }

class CliTest : public testing::Test {
 protected:
  CliTest();

  // Runs a program in the test's folder. The bobbin under test comes first in PATH.
  Outcome execute(const Strings& command, const Strings& environment = {}) const;
  Outcome bobbin(const Strings& arguments, const Strings& environment = {}) const;
  // For pipes and signals. The arguments are the script's $1, $2...
  Outcome shell(const std::string& script, const Strings& arguments = {}) const;

  fs::path path(const fs::path& name) const { return root_ / "work" / name; }
  // Makes any folders that the name needs.
  void write(const fs::path& name, std::string_view text) const;
  std::string read(const fs::path& name) const { return read_file(path(name)); }
  bool left_temporary_files() const { return !fs::is_empty(root_ / "tmp"); }

  // What `bobbin()` runs; a test may point it at another installation.
  fs::path bin_ = build_folder() / "bin";

 private:
  TemporaryFolder root_;
};

// A test for each target. It is skipped if the target has no runtime in this build.
class TargetTest : public CliTest, public testing::WithParamInterface<std::string> {
 protected:
  void SetUp() override;
  static const Target& target() { return find_target(GetParam()); }
};

Strings all_target_names();
#define FOR_EVERY_TARGET(suite)                                                   \
  INSTANTIATE_TEST_SUITE_P(Targets, suite, testing::ValuesIn(all_target_names()), \
                           [](const auto& test) { return test.param; })

// For EXPECT_TRUE. On failure they show all that the program printed.
testing::AssertionResult exits(const Outcome& outcome, int status = 0);
// Exits with `status`, having printed `text` on either stream.
testing::AssertionResult says(const Outcome& outcome, int status, std::string_view text);
// Exits 0 with exactly this on stdout.
testing::AssertionResult prints(const Outcome& outcome, std::string_view out);
// Exits 2 with one line on stderr, which holds `cause`.
testing::AssertionResult refuses(const Outcome& outcome, std::string_view cause);

}  // namespace bobbin::toolchain
