#include "rt/libc/posix/temporary.h"

#include <fcntl.h>
#include <sys/random.h>
#include <sys/stat.h>

#include <cstdlib>
#include <span>
#include <string_view>

#include "rt/libc/posix/clock.h"
#include "rt/libc/posix/exports.h"

namespace bobbin::posix {
namespace {

void randomise(std::span<char> letters) {
  constexpr std::string_view kAlphabet =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  // Early in a boot there is no entropy. Exclusive creation keeps a guessable name safe.
  std::uint64_t bits = 0;
  if (!kernel::call(__NR_getrandom, &bits, sizeof bits, GRND_NONBLOCK).ok()) {
    kernel::Timespec now{};
    read_clock(CLOCK_MONOTONIC, now);
    bits = static_cast<std::uint64_t>(now.seconds << 30 | now.nanoseconds);
  }
  for (char& letter : letters) {
    letter = kAlphabet[static_cast<std::size_t>(bits % kAlphabet.size())];
    bits /= kAlphabet.size();
  }
}

// Tries random names until `create` says something other than EEXIST.
template <class Create>
int try_names(char* pattern, int suffix_size, Create create) {
  constexpr std::string_view kPlaceholder = "XXXXXX";
  constexpr int kAttempts = 10'000;
  const std::size_t length = __builtin_strlen(pattern);
  const std::size_t tail = kPlaceholder.size() + static_cast<std::size_t>(suffix_size);
  if (suffix_size < 0 || length < tail) return kernel::fail(EINVAL);
  const std::span<char> letters(pattern + length - tail, kPlaceholder.size());
  if (std::string_view(letters.data(), letters.size()) != kPlaceholder) return kernel::fail(EINVAL);
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    randomise(letters);
    const kernel::Result result = create();
    if (result.error() != EEXIST) return kernel::report(result);
  }
  return kernel::fail(EEXIST);
}

}  // namespace

int create_temporary_file(char* pattern, int suffix_size, int flags) {
  flags = (flags & ~O_ACCMODE) | O_RDWR | O_CREAT | O_EXCL;
  return try_names(pattern, suffix_size, [&] {
    return kernel::call(__NR_openat, AT_FDCWD, pattern, flags, S_IRUSR | S_IWUSR);
  });
}

}  // namespace bobbin::posix

BOBBIN_EXPORT char* mkdtemp(char* pattern) noexcept {
  const auto create = [&] { return kernel::call(__NR_mkdirat, AT_FDCWD, pattern, S_IRWXU); };
  return posix::try_names(pattern, 0, create) < 0 ? nullptr : pattern;
}

BOBBIN_EXPORT char* mktemp(char* pattern) noexcept {
  const auto check_unused = [&] {
    struct statx status{};
    const int error =
        kernel::call(__NR_statx, AT_FDCWD, pattern, AT_SYMLINK_NOFOLLOW, 0, &status).error();
    if (error == ENOENT) return kernel::Result(0);
    return kernel::Result::failure(error == 0 ? EEXIST : error);
  };
  if (posix::try_names(pattern, 0, check_unused) < 0) pattern[0] = '\0';
  return pattern;
}
