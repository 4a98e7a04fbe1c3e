// Moving a descriptor's offset.

#include <unistd.h>

#include <utility>

#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT off_t lseek(int fd, off_t offset, int whence) noexcept {
  if constexpr (posix::kWideWords) {
    return posix::forward<off_t>(arch::kSeekCall, fd, offset, whence);
  } else {
    off64_t position = 0;
    if (posix::forward(arch::kSeekCall, fd, posix::high_word(offset), posix::low_word(offset),
                       &position, whence) < 0) {
      return -1;
    }
    return std::in_range<off_t>(position) ? static_cast<off_t>(position) : kernel::fail(EOVERFLOW);
  }
}
