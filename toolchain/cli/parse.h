// From a command line to a command's variables. Only parse.cpp sees CLI11, which is slow to
// compile.
#pragma once

#include <optional>

#include "toolchain/cli/command.h"

namespace bobbin::toolchain {

// Sets the options' variables from `words`, and returns the other words; nothing if the user asked
// for help.
std::optional<Arguments> parse(const Description& command, const Options& options, Strings words);

}  // namespace bobbin::toolchain
