// libm must give the same bits on both runtimes. They depend on the CPU and on glibc's version, so
// no scenario could list them.

#include "tests/cli/harness.h"

namespace bobbin::toolchain {
namespace {

using LibmTest = TargetTest;
FOR_EVERY_TARGET(LibmTest);

TEST_P(LibmTest, GivesGlibcsBits) {
  const std::string source = source_folder() / "tests/cli/libm_bits.c";
  for (const char* link : {"-pie", "-static"}) {
    EXPECT_TRUE(says(bobbin({"compare", "--arch", GetParam(), link, source, "-lm"}), 0, "same"));
  }
}

}  // namespace
}  // namespace bobbin::toolchain
