// What a file of exports needs. An export is defined outside any namespace: only there does the
// compiler match it with the system header's declaration, and give it the name that the header
// chooses.
#pragma once

#include "rt/base/export.h"      // IWYU pragma: export
#include "rt/libc/posix/call.h"  // IWYU pragma: export

// NOLINTBEGIN(misc-unused-alias-decls): not every file uses all three
namespace arch = bobbin::arch;
namespace kernel = bobbin::kernel;
namespace posix = bobbin::posix;
// NOLINTEND(misc-unused-alias-decls)
