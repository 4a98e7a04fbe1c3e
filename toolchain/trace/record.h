// Runs a program on each runtime, with the tracer preloaded.
#pragma once

#include "toolchain/trace/trace.h"

namespace bobbin::toolchain::trace {

struct Settings {
  bool heap = false;
  double timeout = 0;  // seconds, for each run
  SharedInput* input = nullptr;
};

// Adds a run to the trace, or a note that the program cannot run on that runtime.
void record(Runtime runtime, const Launch& launch, const Settings& settings, Trace& trace);

}  // namespace bobbin::toolchain::trace
