// Asking the kernel for paths.
#pragma once

#include <cstddef>

#include "rt/kernel/call.h"

namespace bobbin::posix {

// readlinkat, with the right answer for /proc/self/exe.
kernel::Result read_link(int directory, const char* path, char* buffer, std::size_t size);

// Stores the working directory and returns 0, or returns an error number.
int working_directory(char* buffer, std::size_t size);

// A copy of `text` from malloc, or null with errno set.
char* copy_to_heap(const char* text);

}  // namespace bobbin::posix
