// Named shared memory: on Linux, a file in /dev/shm.

#include <fcntl.h>
#include <sys/mman.h>

#include <string_view>

#include "rt/base/text.h"
#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/system_limits.h"

namespace {

// Calls `use` with the file's path.
int with_path(std::string_view name, auto use) {
  while (name.starts_with('/')) name.remove_prefix(1);
  if (name.empty() || name.contains('/')) return kernel::fail(EINVAL);
  if (name.size() > NAME_MAX) return kernel::fail(ENAMETOOLONG);
  return kernel::report(use(bobbin::Message().add("/dev/shm/", name).c_str()));
}

}  // namespace

BOBBIN_EXPORT int shm_open(const char* name, int flags, mode_t mode) {
  flags |= O_NOFOLLOW | O_CLOEXEC | O_LARGEFILE;
  return with_path(name, [&](const char* path) {
    return kernel::call(__NR_openat, AT_FDCWD, path, flags, mode);
  });
}

BOBBIN_EXPORT int shm_unlink(const char* name) {
  return with_path(name,
                   [](const char* path) { return kernel::call(__NR_unlinkat, AT_FDCWD, path, 0); });
}
