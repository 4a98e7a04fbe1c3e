// A stream on a file that has no name, and so vanishes with the process.
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "rt/base/export.h"
#include "rt/libc/posix/temporary.h"
#include "rt/libc/stdio/open.h"

BOBBIN_EXPORT FILE* tmpfile() {
  char path[] = P_tmpdir "/tmpfXXXXXX";
  const int descriptor = bobbin::posix::create_temporary_file(path, 0, O_LARGEFILE);
  if (descriptor < 0) return nullptr;
  unlink(path);
  FILE* const file = bobbin::stdio::make_stream(descriptor, 0);
  if (file == nullptr) close(descriptor);
  return file;
}
BOBBIN_ALIAS(tmpfile64, tmpfile);
