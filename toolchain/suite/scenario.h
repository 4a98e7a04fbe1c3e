// A scenario is a folder: an ordinary program, its right output, and a lesson in the program's
// leading comment. docs/scenarios.md describes the files and the directives.
#pragma once

#include <string>
#include <vector>

#include "toolchain/driver/compiler_arguments.h"
#include "toolchain/driver/target.h"
#include "toolchain/support/files.h"

namespace bobbin::toolchain {

struct Source {
  std::string file;  // its name in the scenario's folder
  Language language;
  Strings flags{};
  Strings links{};  // "libfoo", for libfoo.so
  int copies = 0;

  std::string stem() const { return fs::path(file).stem(); }
};

struct Scenario {
  std::string name;
  fs::path folder;
  std::string lesson;
  std::string glibc_note;  // why glibc differs; empty if it should not
  std::string check_note;  // why the checking runtime changes its output; empty if it should not
  Strings covers;
  Strings axes;
  Strings environment;
  std::string link;  // its own link mode; empty for the default
  int status = 0;
  bool needs_dynamic = false;
  bool needs_descriptors = false;
  std::vector<Source> program;    // main comes first
  std::vector<Source> libraries;  // each after those that it links against

  std::string expected_output(const Target& target) const;
};

Scenario load_scenario(const fs::path& folder);

// The scenarios in `root` that match any pattern, or all of them if there is no pattern. A pattern
// is a numbered behaviour, a part of a name, or a glob; with `exact`, a whole name matches no
// longer one. A pattern that matches nothing is an Error.
std::vector<Scenario> load_scenarios(const fs::path& root, const Strings& patterns = {},
                                     bool exact = false);

}  // namespace bobbin::toolchain
