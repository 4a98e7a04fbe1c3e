// What --help prints.
#pragma once

#include <string>

#include "toolchain/cli/command.h"

namespace bobbin::toolchain {

inline constexpr std::string_view kPurpose =
    "Bobbin is a small, readable runtime for threads and thread-local storage that keeps glibc's "
    "ABI. This command builds and runs programs on it, beside glibc, on seven targets.";

std::string general_help();
std::string command_help(const Description& command, const Options& options);

// A command's options, for describing them only: their variables are gone.
std::vector<Option> options_of(const RegisteredCommand& command);

// "-j, --jobs N"
std::string synopsis(const Option& option);

}  // namespace bobbin::toolchain
