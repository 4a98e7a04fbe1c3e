#include "toolchain/support/shared_input.h"

#include <unistd.h>

#include <array>
#include <cerrno>

#include "toolchain/support/error.h"

namespace bobbin::toolchain {

SharedInput::SharedInput()
    : ended_(isatty(STDIN_FILENO) != 0), start_(ended_ ? -1 : lseek(STDIN_FILENO, 0, SEEK_CUR)) {}

bool SharedInput::rewind() const {
  return start_ >= 0 && lseek(STDIN_FILENO, start_, SEEK_SET) >= 0;
}

void SharedInput::record_more() {
  std::array<char, 65536> buffer;
  const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size());
  if (count > 0) {
    recorded_.append(buffer.data(), static_cast<std::size_t>(count));
  } else if (count == 0 || (errno != EINTR && errno != EAGAIN)) {
    ended_ = true;
  }
  if (recorded_.size() > kLimit) {
    fail("more than {} MiB came through the pipe on standard input; redirect it from a file",
         kLimit >> 20);
  }
}

}  // namespace bobbin::toolchain
