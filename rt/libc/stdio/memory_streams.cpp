// Streams on memory: fmemopen's is of a fixed size, and open_memstream's grows.
#include <errno.h>
#include <string.h>

#include <algorithm>

#include "rt/base/export.h"
#include "rt/libc/stdio/device.h"
#include "rt/libc/stdio/growing_text.h"

namespace bobbin::stdio {
namespace {

// Moves `position` as lseek would in a file of `length` bytes, but not beyond `limit`.
int seek_within(size_t& position, size_t length, size_t limit, off64_t& offset, int origin) {
  const size_t base = origin == SEEK_SET ? 0 : origin == SEEK_CUR ? position : length;
  size_t target = 0;
  if (__builtin_add_overflow(base, offset, &target) || target > limit) return kernel::fail(EINVAL);
  position = target;
  offset = static_cast<off64_t>(target);
  return 0;
}

struct FixedFile {
  char* data;
  size_t capacity;
  size_t length;
  size_t position;
  bool appends;
  bool owns_data;

  ssize_t read(char* result, size_t size) {
    size = std::min(size, length - std::min(position, length));
    __builtin_memcpy(result, data + position, size);
    position += size;
    return static_cast<ssize_t>(size);
  }

  // Text that lengthens the file is terminated, at the cost of its last byte if the file is full.
  ssize_t write(const char* text, size_t size) {
    if (appends) position = length;
    if (position == capacity) return kernel::fail(ENOSPC);
    size = std::min(size, capacity - position);
    __builtin_memcpy(data + position, text, size);
    position += size;
    if (position > length) {
      length = position;
      const bool terminated = text[size - 1] == '\0';
      if (!terminated && (length < capacity || !appends))
        data[std::min(length, capacity - 1)] = '\0';
    }
    return static_cast<ssize_t>(size);
  }

  int seek(off64_t& offset, int origin) {
    return seek_within(position, length, capacity, offset, origin);
  }

  [[nodiscard]] int close() const {
    if (owns_data) free(data);
    return 0;
  }
};

// The program's two variables are brought up to date whenever the stream is flushed. They are
// usually locals, which may be gone by the time that exit flushes a stream left open.
struct GrowingFile {
  char** published_data;
  size_t* published_size;
  GrowingText<char> text;
  size_t position = 0;

  static ssize_t read(char* /*result*/, size_t /*size*/) { return kernel::fail(EBADF); }

  ssize_t write(const char* data, size_t size) {
    const size_t overwritten = std::min(size, text.size - position);
    if (!text.append(data + overwritten, size - overwritten)) return -1;
    __builtin_memcpy(text.data + position, data, overwritten);
    position += size;
    publish();
    return static_cast<ssize_t>(size);
  }

  // Seeking past the end fills the gap with zeros.
  int seek(off64_t& offset, int origin) {
    size_t target = position;
    if (seek_within(target, text.size, PTRDIFF_MAX, offset, origin) != 0) return -1;
    if (target > text.size) {
      if (!text.reserve(target - text.size)) return -1;
      __builtin_memset(text.data + text.size, 0, target - text.size + 1);
      text.size = target;
    }
    position = target;
    publish();
    return 0;
  }

  [[nodiscard]] int close() const {
    text.data[position] = '\0';
    publish();
    return 0;
  }

  void publish() const {
    *published_data = text.data;
    *published_size = position;
  }
};

}  // namespace
}  // namespace bobbin::stdio

using namespace bobbin::stdio;

BOBBIN_EXPORT FILE* fmemopen(void* buffer, size_t size, const char* mode_text) noexcept {
  const std::optional<Mode> mode = parse_mode(mode_text);
  if (!mode) return nullptr;
  const bool owned = buffer == nullptr;
  auto* const data = static_cast<char*>(owned ? calloc(std::max<size_t>(size, 1), 1) : buffer);
  if (data == nullptr) return nullptr;

  FixedFile file{data, size, 0, 0, mode_text[0] == 'a', owned};
  if (mode_text[0] == 'r') file.length = size;
  if (file.appends) file.length = file.position = strnlen(data, size);
  if (mode_text[0] == 'w' && (mode->stream_flags & Stream::kNoReads) == 0 && size != 0)
    *data = '\0';
  FILE* const stream = make_device_stream(file, mode->stream_flags);
  if (stream == nullptr && owned) free(data);
  return stream;
}

BOBBIN_EXPORT FILE* open_memstream(char** data, size_t* size) noexcept {
  GrowingFile file{data, size, {}};
  if (!file.text.append("", 0)) return nullptr;
  FILE* const stream = make_device_stream(file, Stream::kNoReads | Stream::kFlushedOnlyByName);
  if (stream != nullptr) {
    file.publish();
  } else {
    free(file.text.data);
  }
  return stream;
}
