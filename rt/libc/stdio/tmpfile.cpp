// A stream on a file that has no name, and so vanishes with the process.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "rt/base/export.h"
#include "rt/libc/stdio/open.h"

BOBBIN_EXPORT FILE* tmpfile() {
  char path[] = P_tmpdir "/tmpfXXXXXX";
  const int descriptor = mkstemp64(path);
  if (descriptor < 0) return nullptr;
  unlink(path);
  FILE* const file = bobbin::stdio::make_stream(descriptor, 0);
  if (file == nullptr) close(descriptor);
  return file;
}
BOBBIN_ALIAS(tmpfile64, tmpfile);
