// Formatted output to a stream.
#include "rt/base/export.h"
#include "rt/libc/stdio/print.h"

namespace bobbin::stdio {

// For an unbuffered stream we gather more, so that a message is one write and other processes
// cannot cut into it.
int print(Stream& stream, const char* text, va_list list) {
  if (stream.has(Stream::kNoWrites)) {
    stream.fail(EBADF);
    return -1;
  }
  const std::size_t size = stream.has(Stream::kUnbuffered) ? BUFSIZ : 512;
  const auto drain = [](void* target, const char* data, std::size_t count) {
    return static_cast<Stream*>(target)->write_all({data, count});
  };
  Output<char> output(static_cast<char*>(__builtin_alloca(size)), size, drain, &stream);
  return format(output, text, list, arch::rounding_mode());
}

}  // namespace bobbin::stdio

BOBBIN_EXPORT int vfprintf(FILE* file, const char* format, va_list list) {
  const bobbin::stdio::Operation stream(file);
  return stream->takes_bytes() ? print(*stream, format, list) : -1;
}

BOBBIN_EXPORT int vprintf(const char* format, va_list list) {
  return vfprintf(stdout, format, list);
}

BOBBIN_EXPORT int fprintf(FILE* file, const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vfprintf(file, format, list));
}

BOBBIN_EXPORT int printf(const char* format, ...) {
  BOBBIN_WITH_VA_LIST(format, vfprintf(stdout, format, list));
}
