// Facts about a mounted file system, in Linux's struct (statfs) and in POSIX's (statvfs).

#include <sys/statfs.h>
#include <sys/statvfs.h>

#include "rt/libc/posix/exports.h"

namespace {

// The counts, which have the same names in every struct and may not fit in a narrow one.
template <class To>
int store_counts(const struct statfs64& from, To& to) {
  const bool fits =
      posix::store(to.f_blocks, from.f_blocks) && posix::store(to.f_bfree, from.f_bfree) &&
      posix::store(to.f_bavail, from.f_bavail) && posix::store(to.f_files, from.f_files) &&
      posix::store(to.f_ffree, from.f_ffree);
  return fits ? 0 : kernel::fail(EOVERFLOW);
}

int convert(const struct statfs64& from, struct statfs& to) {
  to.f_type = from.f_type;
  to.f_bsize = from.f_bsize;
  to.f_frsize = from.f_frsize;
  to.f_fsid = from.f_fsid;
  to.f_namelen = from.f_namelen;
  to.f_flags = from.f_flags;
  return store_counts(from, to);
}

int convert(const struct statfs64& from, struct statvfs& to) {
  constexpr unsigned long kFlagsAreValid = 0x20;  // The kernel's note to the C library.
  to.f_bsize = static_cast<unsigned long>(from.f_bsize);
  to.f_frsize = from.f_frsize != 0 ? static_cast<unsigned long>(from.f_frsize) : to.f_bsize;
  to.f_fsid =
      static_cast<unsigned long>(std::uint64_t{static_cast<unsigned>(from.f_fsid.__val[1])} << 32 |
                                 static_cast<unsigned>(from.f_fsid.__val[0]));
  to.f_namemax = static_cast<unsigned long>(from.f_namelen);
  to.f_flag = static_cast<unsigned long>(from.f_flags) & ~kFlagsAreValid;
  to.f_favail = static_cast<fsfilcnt_t>(from.f_ffree);
  return store_counts(from, to);
}

template <class File, class Facts>
int describe(long number, File file, Facts* facts) {
  struct statfs64 wide{};
  const int result = posix::kWideWords ? posix::forward(number, file, &wide)
                                       : posix::forward(number, file, sizeof wide, &wide);
  if (result < 0) return -1;
  *facts = {};
  return convert(wide, *facts);
}

}  // namespace

BOBBIN_EXPORT int statfs(const char* path, struct statfs* facts) noexcept {
  return describe(arch::kStatfsCall, path, facts);
}

BOBBIN_EXPORT int fstatfs(int fd, struct statfs* facts) noexcept {
  return describe(arch::kFstatfsCall, fd, facts);
}

BOBBIN_EXPORT int statvfs(const char* path, struct statvfs* facts) noexcept {
  return describe(arch::kStatfsCall, path, facts);
}

BOBBIN_EXPORT int fstatvfs(int fd, struct statvfs* facts) noexcept {
  return describe(arch::kFstatfsCall, fd, facts);
}
