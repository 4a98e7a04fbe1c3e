// The mkstemp family: `o` adds open flags, and `s` a suffix after the XXXXXX.

#include <cstdlib>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/large_files.h"
#include "rt/libc/posix/temporary.h"

BOBBIN_EXPORT int mkstemp(char* pattern) {
  return posix::create_temporary_file(pattern, 0, posix::kSizeFlag);
}

BOBBIN_EXPORT int mkostemp(char* pattern, int flags) {
  return posix::create_temporary_file(pattern, 0, flags | posix::kSizeFlag);
}

BOBBIN_EXPORT int mkstemps(char* pattern, int suffix_size) {
  return posix::create_temporary_file(pattern, suffix_size, posix::kSizeFlag);
}

BOBBIN_EXPORT int mkostemps(char* pattern, int suffix_size, int flags) {
  return posix::create_temporary_file(pattern, suffix_size, flags | posix::kSizeFlag);
}
