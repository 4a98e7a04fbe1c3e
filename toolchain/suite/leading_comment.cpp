#include "toolchain/suite/leading_comment.h"

#include <charconv>

#include "toolchain/support/error.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

bool is_key(std::string_view word) {
  static const Strings keys =
      split("flags copies links covers status glibc checked env needs axes link");
  return has(keys, word);
}

}  // namespace

LeadingComment::LeadingComment(fs::path file) : file_(std::move(file)) {
  const Strings lines = lines_of(read_text(file_));
  std::size_t at = 0;
  for (std::string* directive = nullptr; at < lines.size() && lines[at].starts_with("//"); ++at) {
    std::string text = lines[at].substr(lines[at].starts_with("// ") ? 3 : 2);
    const std::string key = text.substr(0, text.find(':'));
    if (key != text && is_key(key)) {
      directive = &directives_[key];
      text.erase(0, key.size() + 1);
    } else if (!text.starts_with("  ")) {
      directive = nullptr;
    }
    if (directive == nullptr) warn_if_like_a_directive(lines[at], at);
    (directive != nullptr ? *directive : prose_) += text + '\n';
  }
  // A blank line or a licence may have come between the top of the file and its directives.
  for (; at < lines.size() && !lines[at].starts_with('#'); ++at) {
    warn_if_like_a_directive(lines[at], at);
  }
}

void LeadingComment::warn_if_like_a_directive(const std::string& line, std::size_t index) const {
  if (!line.starts_with("//") || !line.contains(":")) return;
  const std::string key = lower_case(trim(line.substr(2, line.find(':') - 2)));
  if (!is_key(key)) return;
  report(fmt::format(
      "warning: {}:{}: this is no directive; one starts with '// {}:', in the comment that begins "
      "on line 1",
      file_.string(), index + 1, key));
}

Strings LeadingComment::choices(const std::string& key, const Strings& allowed) {
  for (const std::string& word : words(key)) {
    if (has(allowed, word)) continue;
    fail("{}: '{}:' takes {}, not '{}'", file_.string(), key, join(allowed, ", "), word);
  }
  return words(key);
}

Strings LeadingComment::settings(const std::string& key) {
  for (const std::string& word : words(key)) {
    if (word.contains("=") && !word.starts_with('=')) continue;
    fail("{}: '{}:' takes NAME=VALUE without spaces, not '{}'", file_.string(), key, word);
  }
  return words(key);
}

int LeadingComment::number(const std::string& key) {
  constexpr int kLargest = 10'000;
  const std::string text = join(words(key), " ");
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (!text.empty() && (error != std::errc() || *end != '\0' || value < 0 || value > kLargest)) {
    fail("{}: '{}:' takes a number from 0 to {}, not '{}'", file_.string(), key, kLargest, text);
  }
  return value;
}

}  // namespace bobbin::toolchain
