// The display of a diff: see side_by_side in diff.h.

#include <fmt/core.h>

#include <algorithm>

#include "toolchain/support/diff.h"
#include "toolchain/support/terminal.h"
#include "toolchain/support/text.h"

namespace bobbin::toolchain {
namespace {

using Kind = DiffRow::Kind;
constexpr std::size_t kContext = 3;
constexpr std::size_t kMostRows = 40;
constexpr std::size_t kLongestLine = 300;

// A line as it is shown. Of a very long one, that is the part around `focus`.
std::string shown(std::string_view line, std::size_t focus) {
  if (line.empty()) return "";
  const bool complete = line.ends_with('\n');
  if (complete) line.remove_suffix(1);
  const std::size_t start = focus > kLongestLine / 2 ? focus - kLongestLine / 8 : 0;
  const std::string part = printable(line.substr(std::min(start, line.size()), kLongestLine));
  return fmt::format("{}{}{}{}", start > 0 ? "..." : "", replace_all(part, "\t", "\\t"),
                     start + kLongestLine < line.size() ? "..." : "",
                     complete ? "" : " (no line feed)");
}

// Removes up to `width` characters from the front of UTF-8 text, and returns them.
std::string_view take(std::string_view& text, std::size_t width) {
  std::size_t end = 0;
  for (; end < text.size(); ++end) {
    const bool starts_character = (text[end] & 0xc0) != 0x80;
    if (starts_character && width-- == 0) break;
  }
  const std::string_view piece = text.substr(0, end);
  text.remove_prefix(end);
  return piece;
}

struct ShownRow {
  std::string left, right;
  char mark = ' ';
  Style style = Style::kPlain;
};

ShownRow show(const DiffRow& row) {
  if (row.kind == Kind::kSame) return {shown(row.left, 0), shown(row.right, 0)};
  const auto parting =
      std::mismatch(row.left.begin(), row.left.end(), row.right.begin(), row.right.end());
  const auto focus = static_cast<std::size_t>(parting.first - row.left.begin());
  const char side = row.left.empty() ? '>' : row.right.empty() ? '<' : '|';
  const bool varies = row.kind == Kind::kVaries;
  return {shown(row.left, focus), shown(row.right, focus), varies ? '~' : side,
          varies ? Style::kYellow : Style::kRed};
}

// The rows near the first marked ones, with a note in place of each run of others.
std::vector<ShownRow> select(const std::vector<DiffRow>& rows, bool whole) {
  const auto of_kind = [](Kind kind) {
    return [=](const DiffRow& row) { return row.kind == kind; };
  };
  const bool differs = std::any_of(rows.begin(), rows.end(), of_kind(Kind::kDiffers));
  const Kind wanted = differs ? Kind::kDiffers : Kind::kVaries;
  std::vector<ShownRow> selected;
  std::size_t next = 0;
  const auto skip_to = [&](std::size_t index) {
    if (index <= next) return;
    selected.push_back(
        {fmt::format("({})", count_of(index - next, "more line")), "", ' ', Style::kDim});
    next = index;
  };
  for (std::size_t index = 0, marked = 0; index < rows.size() && marked < kMostRows; ++index) {
    if (!whole && rows[index].kind != wanted) continue;
    if (!whole) ++marked;
    skip_to(index - std::min(index, kContext));
    for (; next < std::min(index + kContext + 1, rows.size()); ++next) {
      selected.push_back(show(rows[next]));
    }
  }
  skip_to(rows.size());
  return selected;
}

}  // namespace

std::string side_by_side(const std::vector<DiffRow>& rows, std::string_view left_title,
                         std::string_view right_title, bool whole) {
  std::vector<ShownRow> selected = select(rows, whole);
  selected.insert(selected.begin(),
                  {std::string(left_title), std::string(right_title), ' ', Style::kBold});
  const std::size_t room = std::max<std::size_t>(terminal_width(165), 45) - 5;
  std::size_t width = 0;
  for (const ShownRow& row : selected) width = std::clamp(row.left.size(), width, room / 2);

  std::string text;
  for (const ShownRow& row : selected) {
    std::string_view left = row.left;
    std::string_view right = row.right;
    do {
      std::string line = fmt::format("  {:{}} {} {}", take(left, width), width, row.mark,
                                     take(right, room - width));
      line.erase(line.find_last_not_of(' ') + 1);
      text += paint(row.style, line) + '\n';
    } while (!left.empty() || !right.empty());
  }
  return text;
}

}  // namespace bobbin::toolchain
