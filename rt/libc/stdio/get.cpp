// Unformatted input.
#include <errno.h>

#include <algorithm>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"
#include "rt/libc/stdio/growing_text.h"
#include "rt/libc/stdio/stream.h"

using bobbin::stdio::Operation;
using bobbin::stdio::Stream;

namespace {

// Passes `take` the input up to and including `delimiter`, a buffer at a time, but no more than
// `limit` bytes. Returns false if reading or `take` failed.
template <class Taker>
bool read_until(Stream& stream, char delimiter, size_t limit, Taker take) {
  while (limit != 0) {
    std::string_view piece = stream.peek();
    if (piece.empty()) return stream.has(Stream::kAtEnd);
    piece = {piece.data(), std::min(piece.size(), limit)};
    if (const size_t found = piece.find(delimiter); found != std::string_view::npos) {
      limit = found + 1;
      piece = {piece.data(), limit};
    }
    if (!take(piece)) return false;
    stream.skip(piece.size());
    limit -= piece.size();
  }
  return true;
}

char* get_line(Stream& stream, char* line, int size) {
  if (size <= 0) return nullptr;
  char* end = line;
  const bool read = read_until(stream, '\n', static_cast<size_t>(size - 1), [&](auto piece) {
    __builtin_memcpy(end, piece.data(), piece.size());
    end += piece.size();
    return true;
  });
  // A file that has no more for now does not cost us the start of the line.
  if ((end == line && size > 1) || (!read && errno != EAGAIN)) return nullptr;
  *end = '\0';
  return line;
}

size_t get_items(Stream& stream, void* items, size_t size, size_t count) {
  size_t total = 0;
  if (!stream.measure_items(size, count, total)) return 0;
  const size_t read = stream.read(static_cast<char*>(items), total);
  return read == total ? count : read / size;
}

}  // namespace

// The slow half of the inlined getc_unlocked, and its twin that does not take the byte.
BOBBIN_EXPORT int __underflow(FILE* file) {
  const std::string_view next = Stream::of(file).peek();
  return next.empty() ? EOF : static_cast<unsigned char>(next[0]);
}

BOBBIN_EXPORT int __uflow(FILE* file) {
  const int c = __underflow(file);
  if (c != EOF) Stream::of(file).skip(1);
  return c;
}

BOBBIN_EXPORT int fgetc_unlocked(FILE* file) { return Stream::of(file).get(); }
BOBBIN_EXPORT int fgetc(FILE* file) { return Operation(file)->get(); }
BOBBIN_EXPORT int getchar_unlocked() { return fgetc_unlocked(stdin); }
BOBBIN_EXPORT int getchar() { return fgetc(stdin); }
BOBBIN_ALIAS(getc_unlocked, fgetc_unlocked);
BOBBIN_ALIAS(getc, fgetc);
BOBBIN_ALIAS(_IO_getc, fgetc);

BOBBIN_EXPORT int ungetc(int c, FILE* file) {
  if (c == EOF || !Operation(file)->unget(static_cast<char>(c))) return EOF;
  return static_cast<unsigned char>(c);
}

BOBBIN_EXPORT char* fgets_unlocked(char* line, int size, FILE* file) {
  return get_line(Stream::of(file), line, size);
}

BOBBIN_EXPORT char* fgets(char* line, int size, FILE* file) {
  return get_line(*Operation(file), line, size);
}

BOBBIN_EXPORT size_t fread_unlocked(void* items, size_t size, size_t count, FILE* file) {
  return get_items(Stream::of(file), items, size, count);
}

BOBBIN_EXPORT size_t fread(void* items, size_t size, size_t count, FILE* file) {
  return get_items(*Operation(file), items, size, count);
}

BOBBIN_EXPORT ssize_t getdelim(char** line, size_t* capacity, int delimiter, FILE* file) {
  if (line == nullptr || capacity == nullptr) return bobbin::kernel::fail(EINVAL);
  bobbin::stdio::GrowingText<char> text{*line, *line != nullptr ? *capacity : 0};
  // The caller's pointer stays valid all along, in case the thread is cancelled.
  const auto publish = [&] {
    *line = text.data;
    *capacity = text.capacity;
    return true;
  };
  constexpr size_t kUsualLine = 119;
  if (text.capacity == 0 && !(text.reserve(kUsualLine) && publish())) return -1;

  const Operation stream(file);
  bool stored = true;
  read_until(*stream, static_cast<char>(delimiter), SIZE_MAX, [&](auto piece) {
    return stored = text.append(piece.data(), piece.size()) && publish();
  });
  if (!stored) stream->fail(ENOMEM);
  return stored && text.size != 0 ? static_cast<ssize_t>(text.size) : -1;
}
BOBBIN_ALIAS(__getdelim, getdelim);

BOBBIN_EXPORT ssize_t getline(char** line, size_t* capacity, FILE* file) {
  return __getdelim(line, capacity, '\n', file);
}
