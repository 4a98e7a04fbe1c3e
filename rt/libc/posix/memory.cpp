// Changing memory that is already mapped.

#include <sys/mman.h>
#include <unistd.h>

#include <cstdarg>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/mapping.h"

BOBBIN_EXPORT int getpagesize() noexcept { return static_cast<int>(kernel::page_size); }

BOBBIN_EXPORT int __getpagesize() noexcept { return static_cast<int>(kernel::page_size); }

BOBBIN_EXPORT int munmap(void* start, size_t size) noexcept {
  return posix::forward(__NR_munmap, start, size);
}

BOBBIN_EXPORT void* mremap(void* start, size_t size, size_t new_size, int flags, ...) noexcept {
  va_list rest;
  va_start(rest, flags);
  void* at = (flags & (MREMAP_FIXED | MREMAP_DONTUNMAP)) != 0 ? va_arg(rest, void*) : nullptr;
  va_end(rest);
  return posix::map_or_reclaim(new_size > size ? new_size - size : 0, [&] {
    return kernel::call(__NR_mremap, start, size, new_size, flags, at);
  });
}

BOBBIN_EXPORT int mprotect(void* start, size_t size, int protection) noexcept {
  return posix::forward(__NR_mprotect, start, size, protection);
}

BOBBIN_EXPORT int madvise(void* start, size_t size, int advice) noexcept {
  return posix::forward(__NR_madvise, start, size, advice);
}

BOBBIN_EXPORT int posix_madvise(void* start, size_t size, int advice) noexcept {
  // POSIX's advice never changes the contents. The kernel's of the same name would erase them.
  if (advice == POSIX_MADV_DONTNEED) return 0;
  return kernel::call(__NR_madvise, start, size, advice).error();
}

BOBBIN_EXPORT int msync(void* start, size_t size, int flags) {
  return posix::forward_blocking(__NR_msync, start, size, flags);
}

BOBBIN_EXPORT int mincore(void* start, size_t size, unsigned char* resident) noexcept {
  return posix::forward(__NR_mincore, start, size, resident);
}

BOBBIN_EXPORT int mlock(const void* start, size_t size) noexcept {
  return posix::forward(__NR_mlock, start, size);
}

BOBBIN_EXPORT int mlock2(const void* start, size_t size, unsigned flags) noexcept {
  return posix::forward(flags == 0 ? __NR_mlock : __NR_mlock2, start, size, flags);
}

BOBBIN_EXPORT int munlock(const void* start, size_t size) noexcept {
  return posix::forward(__NR_munlock, start, size);
}

BOBBIN_EXPORT int mlockall(int flags) noexcept { return posix::forward(__NR_mlockall, flags); }

BOBBIN_EXPORT int munlockall() noexcept { return posix::forward(__NR_munlockall); }
