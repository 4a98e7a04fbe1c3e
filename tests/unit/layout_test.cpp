#include "rt/tls/layout.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <vector>

#include "arch/targets.h"

namespace bobbin::tls {
namespace {

TEST(Layout, PutsTheExecutableWhereEachLinkerExpectsIt) {
  // &variable - TP under glibc, for 20 bytes aligned to 8, 64 and 4096.
  const std::map<std::string_view, std::vector<std::ptrdiff_t>> measured = {
      {"x86_64", {-24, -64, -4096}},
      {"i386", {-24, -64, -4096}},
      {"s390x", {-24, -64, -4096}},
      {"aarch64", {16, 64, 4096}},
      {"arm", {8, 64, 4096}},
      {"riscv64", {0, 0, 0}},
      {"ppc64le", {-0x7000, -0x7000, -0x7000}},
  };
  for (const arch::Target& target : arch::kTargets) {
    std::vector<std::ptrdiff_t> offsets;
    for (const std::size_t align : {8U, 64U, 4096U}) {
      offsets.push_back(StaticLayout(target.tls).place({0, 20, align}));
    }
    EXPECT_EQ(offsets, measured.at(target.name)) << target.name;
  }
}

void check_random_program(const arch::TlsAbi& abi, std::mt19937& random) {
  StaticLayout layout(abi);
  std::map<std::ptrdiff_t, std::ptrdiff_t> blocks;  // start to end, from the anchor
  std::size_t at_most = abi.gap;
  for (int module = 0; module < 8; ++module) {
    const Segment segment = {random(), 1 + random() % 5000, std::size_t{1} << random() % 17};
    const std::ptrdiff_t start = layout.place(segment) + abi.tp_bias;
    ASSERT_EQ((static_cast<std::uintptr_t>(start) - segment.vaddr) % segment.align, 0U);
    ASSERT_EQ(layout.align() % segment.align, 0U);
    ASSERT_TRUE(blocks.emplace(start, start + static_cast<std::ptrdiff_t>(segment.size)).second);
    at_most += segment.size + segment.align - 1;
  }
  const bool below = abi.variant == arch::Variant::kBelowTp;
  auto free_from = static_cast<std::ptrdiff_t>(below ? -layout.below() : abi.gap);
  for (const auto& [start, end] : blocks) {
    ASSERT_GE(start, free_from);
    free_from = end;
  }
  ASSERT_LE(free_from, below ? 0 : static_cast<std::ptrdiff_t>(layout.above()));
  ASSERT_LE(layout.below() + layout.above(), at_most);
}

TEST(Layout, BlocksAreCongruentDisjointAndTight) {
  std::mt19937 random(1);
  for (const arch::Target& target : arch::kTargets) {
    SCOPED_TRACE(target.name);
    for (int program = 0; program < 500; ++program) {
      ASSERT_NO_FATAL_FAILURE(check_random_program(target.tls, random));
    }
  }
}

}  // namespace
}  // namespace bobbin::tls
