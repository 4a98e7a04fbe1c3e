// The version of glibc whose ABI this runtime keeps: that of the headers it was built with.
#include <gnu/libc-version.h>

#include "rt/base/export.h"

#define BOBBIN_QUOTE(number) #number
#define BOBBIN_VERSION(major, minor) BOBBIN_QUOTE(major) "." BOBBIN_QUOTE(minor)

BOBBIN_EXPORT const char* gnu_get_libc_version() noexcept {
  return BOBBIN_VERSION(__GLIBC__, __GLIBC_MINOR__);
}

BOBBIN_EXPORT const char* gnu_get_libc_release() noexcept { return "stable"; }
