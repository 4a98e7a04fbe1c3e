// What there is to measure, as tests/bench/benchmarks.json gives it. docs/performance.md describes
// the fields.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "toolchain/support/files.h"
#include "toolchain/support/text.h"

namespace bobbin::toolchain::bench {

// How to build a program or, if its name ends in .so, a library.
struct Recipe {
  fs::path source;
  Strings flags{};
  std::string dialect{};  // "descriptors" or "traditional", where the target has a choice
  int copies = 0;         // further files NAME.0, NAME.1 and so on
  bool observer = false;  // it measures another program, and so always runs on glibc
};

struct Row {
  std::string name;
  std::string work{};
  Strings command{};  // a word that starts with ./ names a further file to build
  Strings peers{};

  // At most one of these is not zero.
  double target = 0;     // the least ratio of glibc's figure to Bobbin's
  double allowance = 0;  // the most by which Bobbin's figure may exceed glibc's
  double limit = 0;      // what Bobbin's figure must stay under
};

struct Group {
  std::string name;
  std::string title{};
  std::string unit{};
  double mean_target = 0;  // for the geometric mean of the ratios; zero if that is not taken
  std::size_t all_rows = 0;
  std::vector<Row> rows{};
};

struct Plan {
  std::map<std::string, Recipe> recipes;
  std::vector<Group> groups;
};

Plan load_plan(const fs::path& folder);

// Keeps the rows that match any pattern: a group's name, a part of a row's name, or a glob. A
// pattern that matches nothing is an Error.
void select_rows(Plan& plan, const Strings& patterns);

}  // namespace bobbin::toolchain::bench
