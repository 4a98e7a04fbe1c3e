// The file that an option such as --html names.
#pragma once

#include "toolchain/support/files.h"

namespace bobbin::toolchain {

// Empties the file, so that a wrong path shows before the work and not after it. An empty path
// names none. It refuses a source or an ELF file: "--html pool.cpp" is a slip that must not cost
// anyone their program.
void start_report(std::string_view option, const fs::path& path);

}  // namespace bobbin::toolchain
