// Reads floating-point numbers as strtod does, from narrow or wide text, exactly rounded.
#pragma once

#include "rt/libc/number/float_format.h"

namespace bobbin::number {

struct ParsedFloat {
  Unpacked value;
  bool out_of_range = false;
};

// Moves `text` past the number. If there is none, leaves it alone and gives zero.
template <class Char>
ParsedFloat parse_float(const Char*& text, FloatFormat format, Rounding mode);

// Reads what stands between the brackets of "nan(...)" and moves `text` past it. The NaN carries
// it as payload if it is an integer and `terminator` follows.
template <class Char>
Unpacked parse_nan_payload(const Char*& text, char terminator);

}  // namespace bobbin::number
