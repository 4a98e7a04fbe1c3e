#include "rt/libc/posix/files.h"

#include <fcntl.h>

#include <algorithm>
#include <climits>

#include "rt/libc/posix/limits.h"

namespace bobbin::posix {

kernel::Result open_private(int directory, const char* path, int flags) {
  return kernel::call(__NR_openat, directory, path, flags | O_CLOEXEC | O_LARGEFILE, 0);
}

std::string_view read_small_file(const char* path, std::span<char> buffer) {
  const kernel::Result file = open_private(AT_FDCWD, path, O_RDONLY);
  if (!file.ok()) return {};
  const kernel::Result size = kernel::call(__NR_read, file.value(), buffer.data(), buffer.size());
  kernel::call(__NR_close, file.value());
  return {buffer.data(), size.ok() ? static_cast<std::size_t>(size.value()) : 0};
}

std::uint64_t take_number(std::string_view& text) {
  const auto at_digit = [&] { return text.front() >= '0' && text.front() <= '9'; };
  while (!text.empty() && !at_digit()) text.remove_prefix(1);
  std::uint64_t number = 0;
  for (; !text.empty() && at_digit(); text.remove_prefix(1)) {
    number = number * 10 + static_cast<unsigned>(text.front() - '0');
  }
  return number;
}

void close_from(int first, int kept) {
  const auto close_between = [](int low, int high) {
    if (low > high || kernel::call(__NR_close_range, low, high, 0).ok()) return;
    // close_range came with Linux 5.9.
    const auto end = std::min(current_limit(RLIMIT_NOFILE), static_cast<rlim64_t>(high) + 1);
    for (auto fd = static_cast<rlim64_t>(low); fd < end; ++fd) {
      kernel::call(__NR_close, static_cast<int>(fd));
    }
  };
  close_between(first, kept - 1);
  close_between(std::max(first, kept + 1), INT_MAX);
}

}  // namespace bobbin::posix
