// Unformatted output.
#include "rt/base/export.h"
#include "rt/libc/stdio/stream.h"

using bobbin::stdio::Operation;
using bobbin::stdio::Stream;

// The slow half of the inlined putc_unlocked. EOF asks for a flush.
BOBBIN_EXPORT int __overflow(FILE* file, int c) {
  Stream& stream = Stream::of(file);
  stream.orient(bobbin::stdio::Orientation::kBytes);
  if (c == EOF) return stream.make_room() ? 0 : EOF;
  const auto byte = static_cast<char>(c);
  return stream.write(&byte, 1) == 1 ? static_cast<unsigned char>(byte) : EOF;
}

BOBBIN_EXPORT int fputc_unlocked(int c, FILE* file) { return Stream::of(file).put(c); }
BOBBIN_EXPORT int fputc(int c, FILE* file) { return Operation(file)->put(c); }
BOBBIN_EXPORT int putchar_unlocked(int c) { return fputc_unlocked(c, stdout); }
BOBBIN_EXPORT int putchar(int c) { return fputc(c, stdout); }
BOBBIN_ALIAS(putc_unlocked, fputc_unlocked);
BOBBIN_ALIAS(putc, fputc);
BOBBIN_ALIAS(_IO_putc, fputc);

namespace {

bool put_text(Stream& stream, std::string_view text) {
  return stream.takes_bytes() && stream.write_all(text);
}

size_t put_items(Stream& stream, const void* items, size_t size, size_t count) {
  size_t total = 0;
  if (!stream.measure_items(size, count, total) || !stream.takes_bytes()) return 0;
  const size_t written = stream.write(static_cast<const char*>(items), total);
  return written == total ? count : written / size;
}

}  // namespace

BOBBIN_EXPORT int fputs_unlocked(const char* text, FILE* file) {
  return put_text(Stream::of(file), text) ? 1 : EOF;
}

BOBBIN_EXPORT int fputs(const char* text, FILE* file) {
  return put_text(*Operation(file), text) ? 1 : EOF;
}

BOBBIN_EXPORT int puts(const char* text) {
  const std::string_view line = text;
  const Operation stream(stdout);
  if (!put_text(*stream, line) || stream->put('\n') == EOF) return EOF;
  return line.size() < __INT_MAX__ ? static_cast<int>(line.size()) + 1 : __INT_MAX__;
}

BOBBIN_EXPORT size_t fwrite_unlocked(const void* items, size_t size, size_t count, FILE* file) {
  return put_items(Stream::of(file), items, size, count);
}

BOBBIN_EXPORT size_t fwrite(const void* items, size_t size, size_t count, FILE* file) {
  return put_items(*Operation(file), items, size, count);
}
