// Mapping memory and files.

#include <sys/mman.h>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/mapping.h"

BOBBIN_EXPORT void* mmap(void* at, size_t size, int protection, int flags, int fd,
                         off_t offset) noexcept {
  // A 32-bit kernel takes the offset as one word that counts 4 KiB units, so it cannot check it.
  constexpr unsigned kUnit = 4096;
  const auto bytes = static_cast<std::make_unsigned_t<off_t>>(offset);
  return posix::map_or_reclaim(size, [&] {
    if (bytes % kUnit != 0 || !std::in_range<unsigned long>(bytes / kUnit)) {
      return kernel::Result::failure(EINVAL);
    }
    return kernel::mmap(at, size, protection, flags, fd, static_cast<std::int64_t>(bytes));
  });
}
