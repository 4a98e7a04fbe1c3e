// Runs a program on each runtime, with the tracer preloaded.
#pragma once

#include "toolchain/trace/trace.h"

namespace bobbin::toolchain::trace {

struct Settings {
  bool heap = false;
  double timeout = 0;  // seconds, for each run
};

// Both runs are of the same file, and get the same input.
void record(const Launch& launch, const Settings& settings, Trace& trace);

}  // namespace bobbin::toolchain::trace
