// Telling a real difference from one that a program makes by itself.
//
// Addresses, times and the order of racing threads change from run to run. We learn what changes
// by running the reference, glibc, several times, and excuse just that much:
//
//   glibc    at 0x55d3a0 count 3
//   glibc    at 0x5621f0 count 3      the second word varies
//   Bobbin   at 0x7f10c8 count 3      the same
//   Bobbin   at 0x7f10c8 count 4      different
//
// Lines are lined up by their shape, which is their text without its numbers.
#pragma once

#include <string_view>
#include <vector>

#include "toolchain/support/diff.h"

namespace bobbin::toolchain {

struct TextComparison {
  std::vector<DiffRow> rows;  // the first reference on the left; empty if the texts are equal
  bool sorted = false;        // the order of lines varies, so the rows are in sorted order

  std::size_t count(DiffRow::Kind kind) const;
  bool differs() const { return count(DiffRow::Kind::kDiffers) > 0; }
};

// The rows point into the texts.
TextComparison compare_texts(const std::vector<std::string_view>& references,
                             std::string_view text);

}  // namespace bobbin::toolchain
