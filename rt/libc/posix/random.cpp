// Random bytes. All come straight from the kernel, so there is no state for fork to duplicate.

#include <sys/random.h>
#include <unistd.h>

#include <cstdint>
#include <cstdlib>

#include "rt/kernel/fatal.h"
#include "rt/libc/posix/exports.h"

namespace {

// Returns 0 or an error number.
int fill(void* buffer, std::size_t size) {
  for (std::size_t done = 0; done < size;) {
    const kernel::Result got =
        kernel::call(__NR_getrandom, static_cast<char*>(buffer) + done, size - done, 0);
    if (got.ok()) {
      done += static_cast<std::size_t>(got.value());
    } else if (got.error() != EINTR) {
      return got.error();
    }
  }
  return 0;
}

void fill_or_die(void* buffer, std::size_t size) {
  if (fill(buffer, size) != 0) kernel::fatal("arc4random: the kernel gives no random bytes");
}

std::uint32_t random_word() {
  std::uint32_t word = 0;
  fill_or_die(&word, sizeof word);
  return word;
}

}  // namespace

BOBBIN_EXPORT ssize_t getrandom(void* buffer, size_t size, unsigned flags) {
  return posix::forward_blocking<ssize_t>(__NR_getrandom, buffer, size, flags);
}

BOBBIN_EXPORT int getentropy(void* buffer, size_t size) {
  constexpr std::size_t kLargestRequest = 256;
  const int error = size > kLargestRequest ? EIO : fill(buffer, size);
  return error == 0 ? 0 : kernel::fail(error);
}

BOBBIN_EXPORT uint32_t arc4random() noexcept { return random_word(); }

BOBBIN_EXPORT void arc4random_buf(void* buffer, size_t size) noexcept { fill_or_die(buffer, size); }

BOBBIN_EXPORT uint32_t arc4random_uniform(uint32_t bound) noexcept {
  if (bound < 2) return 0;
  // Without the lowest 2^32 % bound words, every remainder is equally likely.
  const std::uint32_t rejected = -bound % bound;
  for (;;) {
    if (const std::uint32_t word = random_word(); word >= rejected) return word % bound;
  }
}
