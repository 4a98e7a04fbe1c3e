// Limits that may depend on the file system.

#include <linux/magic.h>
#include <sys/statfs.h>
#include <unistd.h>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/system_limits.h"

namespace {

long most_links(const struct statfs64& facts) {
  switch (static_cast<unsigned>(facts.f_type)) {
    case EXT4_SUPER_MAGIC:
      return 65000;
    case BTRFS_SUPER_MAGIC:
      return 65535;
    case XFS_SUPER_MAGIC:
      return INT_MAX;
    default:
      return 127;  // What every file system with links allows.
  }
}

long look_up(const struct statfs64& facts, int name) {
  const bool is_fat = facts.f_type == MSDOS_SUPER_MAGIC;
  switch (name) {
    case _PC_LINK_MAX:
      return most_links(facts);
    case _PC_NAME_MAX:
      return static_cast<long>(facts.f_namelen);
    case _PC_MAX_CANON:
    case _PC_MAX_INPUT:
      return MAX_CANON;
    case _PC_PATH_MAX:
    case _PC_PIPE_BUF:
      static_assert(PATH_MAX == PIPE_BUF);
      return PATH_MAX;
    case _PC_CHOWN_RESTRICTED:
    case _PC_NO_TRUNC:
      return 1;
    case _PC_VDISABLE:
      return _POSIX_VDISABLE;
    case _PC_FILESIZEBITS:
      return is_fat ? 32 : 64;
    case _PC_2_SYMLINKS:
      return is_fat ? 0 : 1;
    case _PC_REC_MIN_XFER_SIZE:
      return static_cast<long>(facts.f_bsize);
    case _PC_REC_XFER_ALIGN:
    case _PC_ALLOC_SIZE_MIN:
      return static_cast<long>(facts.f_frsize);
    default:
      return name >= 0 && name < _PC_2_SYMLINKS ? -1 : kernel::fail(EINVAL);
  }
}

}  // namespace

BOBBIN_EXPORT long pathconf(const char* path, int name) noexcept {
  struct statfs64 facts{};
  return statfs64(path, &facts) < 0 ? -1 : look_up(facts, name);
}

BOBBIN_EXPORT long fpathconf(int fd, int name) noexcept {
  struct statfs64 facts{};
  return fstatfs64(fd, &facts) < 0 ? -1 : look_up(facts, name);
}
