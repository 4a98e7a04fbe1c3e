// File operations that the runtime uses itself. None is a cancellation point, none sets errno,
// and none goes through a public name that a program may have replaced.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "rt/base/text.h"
#include "rt/kernel/call.h"

namespace bobbin::posix {

// Opens a file of any size, with close-on-exec set.
kernel::Result open_private(int directory, const char* path, int flags);

// Reads the start of a small file under /proc or /sys. The text is empty if there is no such file.
std::string_view read_small_file(const char* path, std::span<char> buffer);

// Takes the first run of decimal digits out of `text`, with all that precedes it. 0 if none.
std::uint64_t take_number(std::string_view& text);

// Closes every descriptor from `first` up, but for `kept`.
void close_from(int first, int kept);

// "/proc/self/fd/N": a path for a file that is known only by its descriptor.
inline Text<32> descriptor_path(int fd) { return Text<32>().add("/proc/self/fd/", fd); }

}  // namespace bobbin::posix
