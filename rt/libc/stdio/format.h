// The engine of the printf family. It knows nothing of streams.
#pragma once

#include <cstdarg>

#include "rt/libc/stdio/arguments.h"
#include "rt/libc/stdio/output.h"

namespace bobbin::stdio {

// Formats into `output` and flushes it. Returns the number of characters, or -1 with errno set.
// format.cpp has the narrow instance and format_wide.cpp the wide one.
template <class Char>
int format(Output<Char>& output, const Char* text, va_list list, number::Rounding rounding,
           FloatReader read_long_double = read_float<long double>);

}  // namespace bobbin::stdio
