// Seeking with an off_t or an fpos_t, which have two widths on 32-bit targets.
#include "rt/base/export.h"
#include "rt/libc/stdio/stream.h"

using bobbin::stdio::Operation;

BOBBIN_EXPORT int fseeko(FILE* file, off_t offset, int origin) {
  return Operation(file)->seek(offset, origin) ? 0 : -1;
}

BOBBIN_EXPORT off_t ftello(FILE* file) { return Operation(file)->tell_as<off_t>(); }

BOBBIN_EXPORT int fsetpos(FILE* file, const fpos_t* position) {
  return fseeko(file, position->__pos, SEEK_SET);
}

BOBBIN_EXPORT int fgetpos(FILE* file, fpos_t* position) {
  const off_t offset = ftello(file);
  if (offset < 0) return -1;
  *position = {offset, {}};
  return 0;
}
