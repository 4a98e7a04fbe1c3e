// Without O_LARGEFILE the kernel refuses a file whose size a 32-bit off_t cannot hold, which
// protects a program that could not seek in it.
#pragma once

#include <fcntl.h>

namespace bobbin::posix {

// The flag for this build of a `.lfs.cpp` file. Not `inline`: each build has its own value.
constexpr int kSizeFlag = sizeof(off_t) == sizeof(off64_t) ? O_LARGEFILE : 0;

}  // namespace bobbin::posix
