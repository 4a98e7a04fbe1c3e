// use-after-scope. The compiler tells us when each local whose address is taken comes and goes.
#pragma once

#include "rt/check/report.h"

namespace bobbin::check {

// For a local or temporary of a function that is still running.
void report_out_of_scope(const Access& access);

// For an address in the caller's own stack, but beyond its innermost frame.
void report_returned(const Access& access);

}  // namespace bobbin::check
