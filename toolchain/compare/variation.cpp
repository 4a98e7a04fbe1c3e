#include "toolchain/compare/variation.h"

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>

namespace bobbin::toolchain {
namespace {

using Kind = DiffRow::Kind;
using Words = std::vector<std::string_view>;
constexpr std::size_t kAbsent = LinePair::kAbsent;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Runs of letters and digits, and single other characters; spaces are left out, because the padding
// before a number changes with its width. A number's sign, point and exponent are part of it.
Words words_of(std::string_view line) {
  const auto in_word = [&](std::size_t at) {
    const char c = line[at];
    const char before = at > 0 ? line[at - 1] : ' ';
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) return true;
    if (at + 1 == line.size() || !is_digit(line[at + 1])) return false;
    return c == '.' ? is_digit(before) : (c == '-' || c == '+') && !is_digit(before);
  };
  Words words;
  for (std::size_t start = 0, end = 1; start < line.size(); start = end++) {
    while (end < line.size() && in_word(start) && in_word(end)) ++end;
    if (line[start] != ' ') words.push_back(line.substr(start, end - start));
  }
  return words;
}

std::uint64_t shape_of(std::string_view line) {
  std::uint64_t shape = 0;
  for (const std::string_view word : words_of(line)) {
    const bool is_number = std::any_of(word.begin(), word.end(), is_digit);
    shape = shape * 31 + std::hash<std::string_view>()(is_number ? "0" : word);
  }
  return shape;
}

struct Text {
  explicit Text(std::string_view text) : lines(split_lines(text)), shapes(lines.size()) {
    std::transform(lines.begin(), lines.end(), shapes.begin(), shape_of);
  }

  Text sorted() const {
    std::vector<std::pair<std::uint64_t, std::string_view>> both;
    for (std::size_t index = 0; index < lines.size(); ++index)
      both.emplace_back(shapes[index], lines[index]);
    std::sort(both.begin(), both.end());
    Text text("");
    for (const auto& [shape, line] : both) {
      text.shapes.push_back(shape);
      text.lines.push_back(line);
    }
    return text;
  }

  Lines lines;
  std::vector<std::uint64_t> shapes;
};

bool is_reordering(const Text& a, const Text& b) {
  if (a.lines.size() != b.lines.size() || a.lines == b.lines) return false;
  const Text sorted_a = a.sorted();
  const Text sorted_b = b.sorted();
  return sorted_a.lines == sorted_b.lines ||
         (a.shapes != b.shapes && sorted_a.shapes == sorted_b.shapes);
}

// What was seen to vary in the first reference.
class Variation {
 public:
  explicit Variation(const Text& first) : first_(first) {}

  void learn_from(const Text& other) {
    std::size_t next = 0;
    for (const LinePair pair : align(first_.shapes, other.shapes)) {
      if (pair.left == kAbsent) {
        lines_[next].others_before = true;
        continue;
      }
      next = pair.left + 1;
      if (pair.right == kAbsent) {
        lines_[pair.left].wholly = lines_[pair.left].others_before = lines_[next].others_before =
            true;
      } else if (first_.lines[pair.left] != other.lines[pair.right]) {
        learn_words(pair.left, other.lines[pair.right]);
      }
    }
  }

  // `line` stands where the reference has the line `index`; it is empty if none does.
  bool excuses(std::size_t index, std::string_view line) const {
    const auto varying = lines_.find(index);
    if (varying == lines_.end()) return false;
    if (varying->second.wholly) return true;
    const std::vector<bool>& varies = varying->second.words;
    const Words ours = words_of(first_.lines[index]);
    const Words theirs = words_of(line);
    if (varies.size() != ours.size() || theirs.size() != ours.size()) return false;
    for (std::size_t word = 0; word < ours.size(); ++word) {
      if (!varies[word] && ours[word] != theirs[word]) return false;
    }
    return true;
  }

  bool excuses_a_line_before(std::size_t index) const {
    return lines_.contains(index) && lines_.at(index).others_before;
  }

 private:
  struct Line {
    bool wholly = false;
    bool others_before = false;  // further lines come and go before it
    std::vector<bool> words;
  };

  void learn_words(std::size_t index, std::string_view other) {
    const Words ours = words_of(first_.lines[index]);
    const Words theirs = words_of(other);
    Line& line = lines_[index];
    line.wholly |= ours.size() != theirs.size();
    line.words.resize(ours.size());
    for (std::size_t word = 0; !line.wholly && word < ours.size(); ++word) {
      if (ours[word] != theirs[word]) line.words[word] = true;
    }
  }

  const Text& first_;
  std::map<std::size_t, Line> lines_;
};

std::vector<DiffRow> judge(const std::vector<Text>& references, const Text& text) {
  const Text& first = references.front();
  Variation variation(first);
  for (std::size_t run = 1; run < references.size(); ++run) variation.learn_from(references[run]);

  std::vector<DiffRow> rows;
  std::size_t next = 0;
  for (const LinePair pair : align(first.shapes, text.shapes)) {
    const std::string_view left = pair.left != kAbsent ? first.lines[next++] : "";
    const std::string_view right = pair.right != kAbsent ? text.lines[pair.right] : "";
    const bool excused = left.empty() ? variation.excuses_a_line_before(next)
                                      : left != right && variation.excuses(pair.left, right);
    rows.push_back({left == right ? Kind::kSame
                    : excused     ? Kind::kVaries
                                  : Kind::kDiffers,
                    left, right});
  }
  return rows;
}

}  // namespace

std::size_t TextComparison::count(Kind kind) const {
  return static_cast<std::size_t>(std::count_if(
      rows.begin(), rows.end(), [&](const DiffRow& row) { return row.kind == kind; }));
}

TextComparison compare_texts(const std::vector<std::string_view>& references,
                             std::string_view text) {
  if (text == references.front()) return {};
  // Lines that are equal need no excuse, and their own keys line them up best.
  const auto is_first = [&](std::string_view other) { return other == references.front(); };
  if (std::ranges::all_of(references, is_first) || is_too_long_to_align(text) ||
      std::ranges::any_of(references, is_too_long_to_align)) {
    return {diff(references.front(), text)};
  }
  if (std::find(references.begin(), references.end(), text) != references.end()) {
    TextComparison seen{diff(references.front(), text)};
    for (DiffRow& row : seen.rows) row.kind = std::min(row.kind, Kind::kVaries);
    return seen;
  }

  std::vector<Text> texts(references.begin(), references.end());
  const bool reordered = std::any_of(texts.begin() + 1, texts.end(), [&](const Text& other) {
    return is_reordering(texts.front(), other);
  });
  if (!reordered) return {judge(texts, Text(text))};
  for (Text& reference : texts) reference = reference.sorted();
  return {judge(texts, Text(text).sorted()), true};
}

}  // namespace bobbin::toolchain
