// Finding a target by the names that people type, and the tools that it needs on this machine.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "arch/targets.h"
#include "toolchain/cli/command.h"
#include "toolchain/support/files.h"

namespace bobbin::toolchain {

using arch::Target;
using Targets = std::vector<const Target*>;

const Target& host_target();
bool is_host(const Target& target);

// Takes a name, an alias or a GNU triple, in any letter case. An empty name means the host.
const Target& find_target(std::string_view name);
// Also takes "all" (the host comes first) and lists with commas.
Targets find_targets(std::string_view names);
// The target of an ELF file with this identification and machine number, or null.
const Target* target_of_elf(const unsigned char* identification, unsigned machine);

// Declares --arch for find_target or, with `several`, for find_targets.
void declare_arch(Options& options, std::string& name, bool several = false);

// The folder that holds the target's glibc and libstdc++ under lib/; "/" for the host.
fs::path sysroot(const Target& target);
// Debian's package of the target's gcc and g++.
std::string compiler_package(const Target& target);
// The path of the target's QEMU, or an Error that names its package.
fs::path require_emulator(const Target& target);

}  // namespace bobbin::toolchain
