// One run's output and ending against those of a reference that was run once or more.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "toolchain/compare/variation.h"
#include "toolchain/support/process.h"

namespace re2 {
class RE2;
}

namespace bobbin::toolchain {

// --ignore: what matches any of the patterns within a line becomes "<ignored>".
class Mask {
 public:
  explicit Mask(const Strings& patterns);
  std::string apply(std::string text) const;

 private:
  std::vector<std::shared_ptr<const re2::RE2>> patterns_;
};

// It points into the outcomes, which must outlive it.
class Comparison {
 public:
  Comparison(const std::deque<Outcome>& references, const Outcome& outcome);

  bool differs() const { return endings_differ_ || out_.differs() || err_.differs(); }
  // "same", or "different: stdout, exit status"; in colour, and padded to `width`.
  std::string verdict(std::size_t width = 1) const;
  // What differs or varies, side by side.
  std::string details(std::string_view left_title, std::string_view right_title) const;

 private:
  std::string summary() const;

  const Outcome& reference_;
  const Outcome& outcome_;
  bool endings_differ_;
  TextComparison out_, err_;
};

}  // namespace bobbin::toolchain
