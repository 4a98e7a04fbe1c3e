// Reading from a stream.
//
// ungetc usually just steps back in the buffer. Where it cannot, the read pointers move to a
// separate pushback area, which fills from its end, and _IO_save_base and _IO_save_end remember the
// unread part of the buffer until that area is empty again.
#include <errno.h>
#include <stdlib.h>

#include <algorithm>

#include "rt/kernel/errno.h"
#include "rt/libc/stdio/stream.h"
#include "rt/thread/cancel.h"

namespace bobbin::stdio {
namespace {

constexpr std::size_t kFirstPushbackSize = 64;

// Before waiting for a person to type, show them the prompt.
void flush_prompt() {
  Stream& output = Stream::of(stdout);
  if (!output.has(Stream::kLineBuffered) || output.pending() == 0) return;
  const thread::CancelDisabled two_streams_are_locked;
  Operation(&output)->flush();
}

}  // namespace

bool Stream::start_reading() {
  if (has(kNoReads)) return fail(EBADF);
  if (has(kWriting) && !drain()) return false;
  discard();
  choose_buffer();
  orient(Orientation::kBytes);
  return true;
}

std::size_t Stream::receive(char* data, std::size_t size) {
  if (has(kLineBuffered | kUnbuffered)) flush_prompt();
  const ssize_t count =
      device != nullptr
          ? device->functions.read(device->state, data, size)
          : kernel::report<ssize_t>(call_or_cancel(kernel::Call(__NR_read, _fileno, data, size)));
  if (count <= 0) {
    set(count == 0 ? kAtEnd : kFailed);
    _offset = kUnknownOffset;
    return 0;
  }
  if (_offset != kUnknownOffset) _offset += count;
  return static_cast<std::size_t>(count);
}

// The end of input is sticky: a terminal is not asked again until clearerr.
void Stream::refill() {
  leave_pushback();
  if (_IO_read_ptr != _IO_read_end || has(kAtEnd) || !start_reading()) return;
  const std::size_t count = receive(_IO_buf_base, buffer_size());
  _IO_read_base = _IO_read_ptr = _IO_buf_base;
  _IO_read_end = _IO_buf_base + count;
}

// Whole blocks go straight to `data`.
std::size_t Stream::read(char* data, std::size_t size) {
  std::size_t done = 0;
  while (done < size) {
    const std::size_t wanted = size - done;
    std::size_t count = 0;
    if (unread() == 0 && !start_reading()) break;
    if (unread() == 0 && wanted >= buffer_size()) {
      count = receive(data + done, wanted - wanted % buffer_size());
    } else if (const std::string_view next = peek(); !next.empty()) {
      count = std::min(next.size(), wanted);
      __builtin_memcpy(data + done, next.data(), count);
      skip(count);
    }
    if (count == 0) break;
    done += count;
  }
  return done;
}

bool Stream::unget(char c) {
  if (has(kWriting) && !start_reading()) return false;
  const bool has_room = _IO_read_ptr != _IO_read_base;
  // The buffer must stay a true copy of the file, because a seek may land in it.
  const bool fits = has_room && (has(kInPushback) || _IO_read_ptr[-1] == c);
  if (!fits && !enlarge_pushback()) return false;
  *--_IO_read_ptr = c;
  clear(kAtEnd);
  return true;
}

// Enters the pushback area, or doubles it if it is in use and full.
bool Stream::enlarge_pushback() {
  const std::size_t used = has(kInPushback) ? pushback_size_ : 0;
  if (used == pushback_size_) {
    const std::size_t size = std::max(2 * used, kFirstPushbackSize);
    auto* const area = static_cast<char*>(realloc(pushback_, size));
    if (area == nullptr) return false;
    __builtin_memcpy(area + size - used, area, used);
    pushback_ = area;
    pushback_size_ = size;
  }
  if (!has(kInPushback)) {
    set(kInPushback);
    _IO_save_base = _IO_read_ptr;
    _IO_save_end = _IO_read_end;
  }
  _IO_read_base = pushback_;
  _IO_read_end = pushback_ + pushback_size_;
  _IO_read_ptr = _IO_read_end - used;
  return true;
}

void Stream::leave_pushback() {
  if (!has(kInPushback)) return;
  clear(kInPushback);
  _IO_read_base = _IO_read_ptr = _IO_save_base;
  _IO_read_end = _IO_save_end;
  _IO_save_base = _IO_save_end = nullptr;
}

void Stream::free_pushback() {
  leave_pushback();
  free(pushback_);
  pushback_ = nullptr;
  pushback_size_ = 0;
}

}  // namespace bobbin::stdio
