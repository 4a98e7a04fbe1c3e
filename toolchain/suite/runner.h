// Runs scenarios on both runtimes and passes verdict.
#pragma once

#include <functional>

#include "toolchain/suite/results.h"

namespace bobbin::toolchain {

struct SuiteSettings {
  Cell chosen{};
  bool full = false;
  double timeout = 60;
  int jobs = 0;
  bool check = false;
  bool no_cache = false;
};

// Called with all of one scenario's results, in the scenarios' order, as soon as they are known.
using ScenarioDone = std::function<void(std::span<const Result>)>;

// Fills in the results for the suite's scenarios and targets.
void run_suite(SuiteResults& suite, const SuiteSettings& settings, const ScenarioDone& done);

}  // namespace bobbin::toolchain
