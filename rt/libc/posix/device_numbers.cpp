// A dev_t holds a major and a minor number, each split in two so that small ones keep the places
// they had when dev_t was 16 bits wide. Unoptimised programs call these in place of the inline
// forms in <sys/sysmacros.h>.

#include <sys/types.h>

#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT unsigned gnu_dev_major(dev_t device) {
  return static_cast<unsigned>((device >> 8 & 0xfff) | (device >> 44 << 12));
}

BOBBIN_EXPORT unsigned gnu_dev_minor(dev_t device) {
  return static_cast<unsigned>((device & 0xff) | (device >> 20 << 8));
}

BOBBIN_EXPORT dev_t gnu_dev_makedev(unsigned major, unsigned minor) {
  return dev_t{major} >> 12 << 44 | dev_t{minor} >> 8 << 20 | (major & 0xfff) << 8 | (minor & 0xff);
}
