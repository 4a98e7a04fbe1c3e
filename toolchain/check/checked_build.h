// What turns a build into one for the checking runtime (rt/check).
#pragma once

#include "toolchain/driver/toolchain.h"

namespace bobbin::toolchain {

// The name of that runtime's folder, inside the target's.
inline constexpr std::string_view kCheckFolder = "check";

// Points `toolchain` at the checking runtime, and returns the arguments to give the compiler.
Strings with_checks(Toolchain& toolchain, const Strings& arguments);

}  // namespace bobbin::toolchain
