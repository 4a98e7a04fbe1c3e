// Every target, for code that runs on the host.
#pragma once

#include <array>

#include "arch/aarch64/target.h"
#include "arch/arm/target.h"
#include "arch/i386/target.h"
#include "arch/ppc64le/target.h"
#include "arch/riscv64/target.h"
#include "arch/s390x/target.h"
#include "arch/x86_64/target.h"

namespace bobbin::arch {

inline constexpr std::array kTargets = {kX86_64, kI386, kAarch64, kArm, kRiscv64, kPpc64le, kS390x};

}  // namespace bobbin::arch
