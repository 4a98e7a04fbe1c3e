#include "toolchain/compare/comparison.h"

#include <re2/re2.h>

#include <algorithm>
#include <sstream>

#include "toolchain/support/error.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

using Kind = DiffRow::Kind;

TextComparison compare_stream(const std::deque<Outcome>& references, const Outcome& outcome,
                              std::string Outcome::* stream) {
  // Of endless output, the start tells all there is to know.
  constexpr std::size_t kGlimpse = 4096;
  const bool flooded = outcome.end == Outcome::End::kTooMuchOutput ||
                       references.front().end == Outcome::End::kTooMuchOutput;
  const auto text_of = [&](const Outcome& run) {
    return std::string_view(run.*stream).substr(0, flooded ? kGlimpse : std::string_view::npos);
  };
  std::vector<std::string_view> texts;
  for (const Outcome& reference : references) texts.push_back(text_of(reference));
  return compare_texts(texts, text_of(outcome));
}

}  // namespace

Mask::Mask(const Strings& patterns) {
  RE2::Options options(RE2::Latin1);  // any bytes, not only UTF-8
  options.set_log_errors(false);
  for (const std::string& pattern : patterns) {
    patterns_.push_back(std::make_shared<RE2>(pattern, options));
    if (!patterns_.back()->ok()) {
      fail("--ignore '{}' is not a regular expression: {}", printable(pattern),
           patterns_.back()->error());
    }
  }
}

std::string Mask::apply(std::string text) const {
  if (patterns_.empty()) return text;
  std::string masked;
  std::istringstream lines(std::move(text));
  for (std::string line; std::getline(lines, line);) {
    for (const auto& pattern : patterns_) RE2::GlobalReplace(&line, *pattern, "<ignored>");
    masked.append(line).append(lines.eof() ? "" : "\n");
  }
  return masked;
}

Comparison::Comparison(const std::deque<Outcome>& references, const Outcome& outcome)
    : reference_(references.front()),
      outcome_(outcome),
      endings_differ_(
          std::none_of(references.begin(), references.end(),
                       [&](const Outcome& run) { return run.ending() == outcome.ending(); })),
      out_(compare_stream(references, outcome, &Outcome::out)),
      err_(compare_stream(references, outcome, &Outcome::err)) {}

std::string Comparison::verdict(std::size_t width) const {
  return paint(differs() ? Style::kRed : Style::kGreen, fmt::format("{:{}}", summary(), width));
}

std::string Comparison::summary() const {
  Strings parts;
  if (out_.differs()) parts.emplace_back("stdout");
  if (err_.differs()) parts.emplace_back("stderr");
  if (endings_differ_) parts.emplace_back("exit status");
  if (differs()) return "different: " + join(parts, ", ");

  const std::size_t varying = out_.count(Kind::kVaries) + err_.count(Kind::kVaries);
  if (varying > 0) parts.push_back(count_of(varying, "line"));
  if (out_.sorted || err_.sorted) parts.emplace_back("the order of lines");
  if (reference_.ending() != outcome_.ending()) parts.emplace_back("the exit status");
  if (parts.empty()) return "same";
  return fmt::format("same, but for what varies by itself ({})", join(parts, ", "));
}

std::string Comparison::details(std::string_view left_title, std::string_view right_title) const {
  std::string text;
  const auto add = [&](std::string_view name, const TextComparison& stream) {
    const bool varies = stream.count(Kind::kVaries) > 0;
    if (!varies && !stream.differs()) return;
    text += fmt::format("{}{}{}\n{}\n", paint(Style::kBold, name),
                        stream.sorted ? ", sorted because its order varies" : "",
                        varies ? " (~ marks a line that varies from run to run)" : "",
                        side_by_side(stream.rows, left_title, right_title));
  };
  add("stdout", out_);
  add("stderr", err_);
  if (endings_differ_) {
    add("exit status", {{{Kind::kDiffers, reference_.ending() + '\n', outcome_.ending() + '\n'}}});
  }
  return text;
}

}  // namespace bobbin::toolchain
