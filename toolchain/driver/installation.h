// Where Bobbin's files are. All is found relative to the running command, so an installation can be
// moved, and the build tree works like one.
#pragma once

#include "toolchain/driver/target.h"
#include "toolchain/support/files.h"

namespace bobbin::toolchain {

// PREFIX, for PREFIX/bin/bobbin.
const fs::path& prefix();

// PREFIX/share/bobbin
fs::path share_folder();

// PREFIX/lib/bobbin/TARGET, whether or not it exists.
fs::path runtime_folder(const Target& target);

bool has_runtime(const Target& target);
// The runtime's folder, or an Error that says how to get it.
fs::path require_runtime(const Target& target);

}  // namespace bobbin::toolchain
