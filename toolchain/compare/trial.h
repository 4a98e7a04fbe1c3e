// One program on one target: built for both runtimes, run on both, and on glibc again if in doubt.
#pragma once

#include <deque>

#include "toolchain/compare/comparison.h"
#include "toolchain/driver/build.h"

namespace bobbin::toolchain {

// What all runs have in common.
struct RunSettings {
  Strings arguments;
  Limits limits;
  Mask mask;
  SharedInput input{};
};

class Trial {
 public:
  // Builds from sources and compiler flags, in `folder`.
  Trial(const Toolchain& toolchain, const Strings& arguments, const fs::path& folder);
  // Takes a dynamic program that was linked against glibc.
  explicit Trial(const fs::path& program);

  // Throws an Error if neither run comes to an end.
  void run(RunSettings& settings);

  // Compares an outcome with glibc's. Before it admits a difference, it runs glibc again.
  Comparison against_glibc(const Outcome& outcome, RunSettings& settings);

  // The comparison's details, with any advice that this target calls for.
  std::string details(const Comparison& comparison, std::string_view left_title,
                      std::string_view right_title) const;

  const Target& target() const { return *target_; }
  const Outcome& on_glibc() const { return glibc_runs_.front(); }
  const Outcome& on_bobbin() const { return bobbin_run_; }

 private:
  Outcome run_on(Runtime runtime, RunSettings& settings) const;

  const Target* target_;
  std::array<fs::path, kRuntimes.size()> programs_;
  std::string name_;                // argv[0], on both runtimes
  std::deque<Outcome> glibc_runs_;  // comparisons point into it, so it must not move its elements
  Outcome bobbin_run_;
  double seconds_rerunning_ = 0;
};

}  // namespace bobbin::toolchain
