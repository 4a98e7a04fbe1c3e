// Any system call, by number.

#include <unistd.h>

#include <cstdarg>

#include "rt/libc/posix/exports.h"

BOBBIN_EXPORT long syscall(long number, ...) noexcept {
  // Reading more words than were passed is harmless: the kernel ignores them.
  va_list rest;
  va_start(rest, number);
  const long words[] = {va_arg(rest, long), va_arg(rest, long), va_arg(rest, long),
                        va_arg(rest, long), va_arg(rest, long), va_arg(rest, long)};
  va_end(rest);
  return posix::forward<long>(number, words[0], words[1], words[2], words[3], words[4], words[5]);
}
