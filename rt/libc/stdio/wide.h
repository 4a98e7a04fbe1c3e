// Wide characters on a stream. They are converted one at a time, and share the buffer of bytes.
#pragma once

#include <wchar.h>

#include "rt/libc/stdio/stream.h"

namespace bobbin::stdio {

// The caller holds the stream's lock, and has dealt with its orientation.
bool write_wide(Stream& stream, const wchar_t* text, std::size_t size);
wint_t get_wide(Stream& stream);
bool unget_wide(Stream& stream, wchar_t c);

}  // namespace bobbin::stdio
