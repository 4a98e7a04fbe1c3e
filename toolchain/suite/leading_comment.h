// The // comment at the top of a scenario's source: prose, and directives such as "status: 3".
#pragma once

#include <map>

#include "toolchain/support/files.h"
#include "toolchain/support/text.h"

namespace bobbin::toolchain {

class LeadingComment {
 public:
  // Warns of a line that is nearly a directive, since it would otherwise be ignored in silence.
  explicit LeadingComment(fs::path file);

  std::string prose() const { return std::string(trim(prose_)); }

  // A directive that is absent has no words, and the number 0. A wrong value is an Error.
  Strings words(const std::string& key) { return split(directives_[key]); }
  Strings choices(const std::string& key, const Strings& allowed);
  Strings settings(const std::string& key);  // each NAME=VALUE
  int number(const std::string& key);

 private:
  void warn_if_like_a_directive(const std::string& line, std::size_t index) const;

  fs::path file_;
  std::string prose_;
  std::map<std::string, std::string> directives_;
};

}  // namespace bobbin::toolchain
