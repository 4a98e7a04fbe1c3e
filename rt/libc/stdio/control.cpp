// Seeking with a `long`, and the choice of buffering.
#include "rt/base/export.h"
#include "rt/libc/stdio/stream.h"

using bobbin::stdio::Operation;

BOBBIN_EXPORT int fseek(FILE* file, long offset, int origin) {
  return Operation(file)->seek(offset, origin) ? 0 : -1;
}

BOBBIN_EXPORT long ftell(FILE* file) { return Operation(file)->tell_as<long>(); }

BOBBIN_EXPORT void rewind(FILE* file) {
  const Operation stream(file);
  stream->seek(0, SEEK_SET);
  stream->clear(bobbin::stdio::Stream::kAtEnd | bobbin::stdio::Stream::kFailed);
}

BOBBIN_EXPORT int setvbuf(FILE* file, char* buffer, int mode, size_t size) noexcept {
  return Operation(file)->set_buffering(mode, buffer, size) ? 0 : EOF;
}

BOBBIN_EXPORT void setbuffer(FILE* file, char* buffer, size_t size) noexcept {
  setvbuf(file, buffer, buffer != nullptr ? _IOFBF : _IONBF, size);
}

BOBBIN_EXPORT void setbuf(FILE* file, char* buffer) noexcept { setbuffer(file, buffer, BUFSIZ); }
BOBBIN_EXPORT void setlinebuf(FILE* file) noexcept { setvbuf(file, nullptr, _IOLBF, 0); }
