// Linking against Bobbin, which is not a whole C library.
//
// A function that Bobbin lacks is a link error like any other. We read the undefined names from the
// linker's messages and look them up in glibc: those that it has are explained in plain words, and
// the rest, such as typing mistakes, stay as the linker put them.
//
// With --allow-missing, the link is repeated with a stub for each such function. A stub stops the
// program with the function's name, if it is ever called.
#pragma once

#include <functional>

#include "toolchain/driver/toolchain.h"

namespace bobbin::toolchain {

// Runs a compiler command, keeping its standard error.
using ToolRunner = std::function<Outcome(const Strings& command)>;

// The outcome's `err` holds the compiler's messages, and then our explanation if there is one.
Outcome link_with_bobbin(const Toolchain& toolchain, Language language, const Strings& arguments,
                         const ToolRunner& run);

// The names that GNU ld, gold, lld or mold call undefined in these messages, sorted.
Strings undefined_names(std::string_view messages);

}  // namespace bobbin::toolchain
