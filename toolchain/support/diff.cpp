#include "toolchain/support/diff.h"

#include <algorithm>
#include <dtl/dtl.hpp>
#include <functional>

namespace bobbin::toolchain {
namespace {

using Keys = std::vector<std::uint64_t>;
constexpr std::size_t kWindow = 400;
constexpr std::size_t kMostLines = 4'000'000;

Keys window(const Keys& keys, std::size_t start) {
  return {keys.data() + start, keys.data() + std::min(start + kWindow, keys.size())};
}

class Aligner {
 public:
  Aligner(const Keys& left, const Keys& right) : left_(left), right_(right) {}

  std::vector<LinePair> run() && {
    while (next_.left < left_.size() && next_.right < right_.size()) {
      if (left_[next_.left] == right_[next_.right]) {
        pairs_.push_back({next_.left++, next_.right++});
      } else {
        align_window();
      }
    }
    pair_up_to({left_.size(), right_.size()});
    return std::move(pairs_);
  }

 private:
  void align_window() {
    const LinePair start = next_;
    dtl::Diff<std::uint64_t> script(window(left_, start.left), window(right_, start.right));
    script.compose();
    LinePair at = start;
    for (const auto& [key, edit] : script.getSes().getSequence()) {
      if (edit.type == dtl::SES_COMMON) {
        pair_up_to(at);
        pairs_.push_back({next_.left++, next_.right++});
      }
      if (edit.type != dtl::SES_ADD) ++at.left;
      if (edit.type != dtl::SES_DELETE) ++at.right;
    }
    // The lines after the last match get another chance in the next window, unless that would
    // barely move it.
    if (next_.left - start.left + next_.right - start.right < kWindow / 2) pair_up_to(at);
  }

  void pair_up_to(LinePair end) {
    while (next_.left < end.left || next_.right < end.right) {
      pairs_.push_back({next_.left < end.left ? next_.left++ : LinePair::kAbsent,
                        next_.right < end.right ? next_.right++ : LinePair::kAbsent});
    }
  }

  const Keys& left_;
  const Keys& right_;
  LinePair next_{0, 0};
  std::vector<LinePair> pairs_;
};

Keys keys_of(const Lines& lines) {
  Keys keys(lines.size());
  std::transform(lines.begin(), lines.end(), keys.begin(), std::hash<std::string_view>());
  return keys;
}

}  // namespace

Lines split_lines(std::string_view text, std::size_t most) {
  Lines lines;
  for (; !text.empty() && lines.size() < most; text.remove_prefix(lines.back().size())) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
  }
  return lines;
}

std::size_t count_lines(std::string_view text) {
  const auto feeds = static_cast<std::size_t>(std::ranges::count(text, '\n'));
  return text.empty() || text.ends_with('\n') ? feeds : feeds + 1;
}

bool is_too_long_to_align(std::string_view text) { return count_lines(text) > kMostLines; }

std::vector<LinePair> align(const Keys& left, const Keys& right) {
  return Aligner(left, right).run();
}

std::vector<DiffRow> diff(std::string_view left, std::string_view right) {
  std::size_t most = SIZE_MAX;
  if (is_too_long_to_align(left) || is_too_long_to_align(right)) {
    const std::string_view common(left.begin(), std::ranges::mismatch(left, right).in1);
    const std::size_t line_start = common.rfind('\n') + 1;
    left.remove_prefix(line_start);
    right.remove_prefix(line_start);
    most = kWindow;
  }
  const Lines lefts = split_lines(left, most);
  const Lines rights = split_lines(right, most);
  std::vector<DiffRow> rows;
  for (const LinePair pair : align(keys_of(lefts), keys_of(rights))) {
    const std::string_view a = pair.left != LinePair::kAbsent ? lefts[pair.left] : "";
    const std::string_view b = pair.right != LinePair::kAbsent ? rights[pair.right] : "";
    rows.push_back({a == b ? DiffRow::Kind::kSame : DiffRow::Kind::kDiffers, a, b});
  }
  return rows;
}

}  // namespace bobbin::toolchain
