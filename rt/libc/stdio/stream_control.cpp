// A stream's position, and its buffering mode.
#include <errno.h>

#include "rt/kernel/errno.h"
#include "rt/libc/stdio/stream.h"

namespace bobbin::stdio {

std::int64_t Stream::tell() {
  // Output that is pending in append mode will land at the end, wherever the file stands now.
  const int origin = has(kAppends) && pending() != 0 ? SEEK_END : SEEK_CUR;
  const std::int64_t offset = _offset != kUnknownOffset ? _offset : seek_file(0, origin);
  if (offset < 0) return -1;
  if (offset < unread()) return kernel::fail(EINVAL);  // Pushed back to before the start.
  return offset + static_cast<std::int64_t>(pending()) - unread();
}

bool Stream::seek(std::int64_t offset, int origin) {
  const bool valid = origin == SEEK_CUR ? !__builtin_sub_overflow(offset, unread(), &offset)
                                        : origin == SEEK_SET || origin == SEEK_END;
  if (!valid) {
    kernel::fail(EINVAL);
    return false;
  }
  if (has(kWriting) && !drain()) return false;

  if (origin == SEEK_CUR && _offset != kUnknownOffset && offset <= INT64_MAX - _offset) {
    offset += _offset;
    origin = SEEK_SET;
  }
  if (origin == SEEK_SET && offset >= 0 && seek_while_reading(offset)) return true;

  const std::int64_t reached = seek_file(offset, origin);
  if (reached < 0) return false;
  discard();
  clear(kAtEnd);
  _offset = reached;
  return true;
}

// A place in the buffer needs no system call. For another, we read the whole block that it lies in,
// which also serves a program that works backwards. Returns false to ask for a plain seek.
bool Stream::seek_while_reading(std::int64_t target) {
  if (_IO_read_base == _IO_read_end || has(kInPushback)) return false;
  const auto is_buffered = [&] {
    return target < _offset && target >= _offset - (_IO_read_end - _IO_read_base);
  };
  if (!is_buffered()) {
    if (device != nullptr || buffer_size() <= 1) return false;
    const std::int64_t block = target - target % static_cast<std::int64_t>(buffer_size());
    if (seek_file(block, SEEK_SET) < 0) return false;
    discard();
    _offset = block;
    const int flags = _flags & ~kAtEnd;
    _flags = flags;
    refill();
    _flags = flags;  // The program has not asked to read, so it has met no end or error.
    if (!is_buffered()) return false;
  }
  _IO_read_ptr = _IO_read_end - (_offset - target);
  return true;
}

// C allows this only before any other use, but programs do it later too, so nothing is lost then.
bool Stream::set_buffering(int mode, char* buffer, std::size_t size) {
  if (mode != _IOFBF && mode != _IOLBF && mode != _IONBF) return false;
  if (buffer != nullptr && size == 0) mode = _IONBF;

  if (mode == _IONBF || buffer != nullptr || has(kUnbuffered)) {
    if (!flush()) return false;
    if (has(kWriting)) discard();
    const bool given = buffer != nullptr && mode != _IONBF;
    use_buffer(given ? buffer : nullptr, given ? size : 0);
  }
  clear(kUnbuffered);
  if (mode == _IOFBF) choose_buffer();  // Now, or a terminal would become line-buffered later.
  clear(kLineBuffered);
  if (mode != _IOFBF) set(mode == _IOLBF ? kLineBuffered : kUnbuffered);
  if (has(kWriting)) limit_inline_writes();
  return true;
}

}  // namespace bobbin::stdio
