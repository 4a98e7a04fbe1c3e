// On some targets, libm picks its code by CPU features that it reads from a private structure of
// glibc's. Bobbin fills in that structure as the glibc versions that it knows lay it out.
#pragma once

#include "toolchain/driver/target.h"

namespace bobbin::toolchain {

// Says so on standard error if the target's glibc is another version.
void warn_of_unknown_libm(const Target& target);

}  // namespace bobbin::toolchain
