// Comparing on several targets: Bobbin with glibc on each, and each with the first.
#pragma once

#include <functional>

#include "toolchain/compare/trial.h"

namespace bobbin::toolchain {

// Prints the differences and then a table, and returns the exit status. Trouble on one target, in
// `build` or in a run, is reported and does not keep the others from their turn.
int compare_on_several(const Targets& targets, const std::function<Trial(const Target&)>& build,
                       RunSettings& settings);

}  // namespace bobbin::toolchain
