#include "toolchain/bench/plan.h"

#include <fnmatch.h>

#include <algorithm>

#include "toolchain/support/error.h"

namespace bobbin::toolchain::bench {
namespace {

bool matches(const Group& group, const Row& row, const std::string& pattern) {
  const std::string wanted = lower_case(pattern);
  return group.name == wanted || row.name.contains(wanted) ||
         fnmatch(wanted.c_str(), row.name.c_str(), 0) == 0;
}

}  // namespace

void select_rows(Plan& plan, const Strings& patterns) {
  if (patterns.empty()) return;
  Strings unused = patterns;
  for (Group& group : plan.groups) {
    std::erase_if(group.rows, [&](const Row& row) {
      const auto selects = [&](const std::string& pattern) { return matches(group, row, pattern); };
      std::erase_if(unused, selects);
      return std::none_of(patterns.begin(), patterns.end(), selects);
    });
  }
  if (!unused.empty()) {
    fail("no benchmark matches '{}'; 'bobbin bench --list' names them", printable(unused.front()));
  }
  std::erase_if(plan.groups, [](const Group& group) { return group.rows.empty(); });
}

}  // namespace bobbin::toolchain::bench
