// A trace, written out. Each writes as it goes, since there may be millions of events.
#pragma once

#include <cstdio>

#include "toolchain/trace/trace.h"

namespace bobbin::toolchain::trace {

// The program's output, then each thread in two columns. Unless `whole` is set, long lists are cut.
void print_text(const Trace& trace, bool whole);

// Every event. docs/trace.md lists the fields.
void write_json(const Trace& trace, std::FILE* file);

// The Trace Event format, with one process for each runtime.
void write_chrome(const Trace& trace, std::FILE* file);

}  // namespace bobbin::toolchain::trace
