// What the functions that make streams share.
#pragma once

#include <optional>

#include "rt/libc/stdio/stream.h"

namespace bobbin::stdio {

struct Mode {
  int open_flags;
  int stream_flags;
};

// Reads a mode like "r+b". Sets errno if it is invalid.
std::optional<Mode> parse_mode(const char* text);

// Makes a stream and adds it to the list, or returns null. `device` must outlive it.
Stream* make_stream(int descriptor, int flags, const Device* device = nullptr);

}  // namespace bobbin::stdio
