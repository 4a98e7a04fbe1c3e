// Turns the tracer's records, which hold only numbers, into named events.
#pragma once

#include "toolchain/trace/address_space.h"
#include "toolchain/trace/log_file.h"
#include "toolchain/trace/trace.h"

namespace bobbin::toolchain::trace {

// The files that have been asked about, for both runs to share.
using NamesByFile = std::map<fs::path, Names>;

// Fills in the events of a run that has ended. `program` is the executable's path.
void decode(const LogFile& log, const fs::path& program, NamesByFile& files, Trace& trace,
            Run& run);

}  // namespace bobbin::toolchain::trace
