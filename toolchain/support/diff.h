// Lining two texts up, and showing them side by side.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace bobbin::toolchain {

// Views into a text. Each keeps its line feed, so that a missing last one is a difference too.
using Lines = std::vector<std::string_view>;
Lines split_lines(std::string_view text, std::size_t most = SIZE_MAX);
std::size_t count_lines(std::string_view text);

// Lining up takes about 100 bytes for each line, however short that is.
bool is_too_long_to_align(std::string_view text);

// A line of the left text beside one of the right, by their numbers.
struct LinePair {
  static constexpr std::size_t kAbsent = SIZE_MAX;
  std::size_t left, right;
};

// Pairs lines of equal key, in order; between those, the other lines are paired as they come. It
// looks only a few hundred lines ahead, which keeps the time linear.
std::vector<LinePair> align(const std::vector<std::uint64_t>& left,
                            const std::vector<std::uint64_t>& right);

struct DiffRow {
  enum class Kind { kSame, kVaries, kDiffers };
  Kind kind;
  std::string_view left, right;  // empty if that side has no line
};

// If a text is too long to align, the rows cover only a stretch from the first difference on.
std::vector<DiffRow> diff(std::string_view left, std::string_view right);

// Two columns, with | < or > between lines that differ and ~ between lines that only vary. Unless
// `whole` is set, it shows the first few dozen such rows, each with its neighbours.
std::string side_by_side(const std::vector<DiffRow>& rows, std::string_view left_title,
                         std::string_view right_title, bool whole = false);

}  // namespace bobbin::toolchain
