// printf's engine, tied to a stream or a string, for the exports to call.
#pragma once

#include <cstdarg>
#include <cstddef>

#include "rt/libc/stdio/format.h"
#include "rt/libc/stdio/stream.h"
#include "rt/libc/stdio/va_list.h"

namespace bobbin::stdio {

// The caller holds the stream's lock. The stream's orientation is neither checked nor set.
int print(Stream& stream, const char* text, va_list list);

// As vsnprintf: stores at most `size` characters, the terminator included.
template <class Char>
int print(Char* buffer, std::size_t size, const Char* text, va_list list,
          FloatReader read_long_double = read_float<long double>) {
  Output<Char> output(buffer, size == 0 ? 0 : size - 1);
  const int count = format(output, text, list, arch::rounding_mode(), read_long_double);
  if (size != 0) buffer[output.buffered()] = 0;
  return count;
}

}  // namespace bobbin::stdio
