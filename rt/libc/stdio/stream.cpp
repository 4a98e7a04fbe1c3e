// The part of a stream that every program needs: its buffer, output, and the file beneath.
#include "rt/libc/stdio/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>

#include "rt/kernel/errno.h"
#include "rt/kernel/pool.h"
#include "rt/thread/cancel.h"

namespace bobbin::stdio {
namespace {

// A buffer smaller than this is not worth keeping the writes aligned to.
constexpr std::size_t kSmallestBlock = 128;

bool is_terminal(int descriptor) {
  winsize size;
  return kernel::call(__NR_ioctl, descriptor, TIOCGWINSZ, &size).ok();
}

std::int64_t seek_descriptor(int descriptor, std::int64_t offset, int origin) {
#ifdef __NR__llseek
  const kernel::Result result =
      kernel::call(__NR__llseek, descriptor, static_cast<std::uint32_t>(offset >> 32),
                   static_cast<std::uint32_t>(offset), &offset, origin);
  return result.ok() ? offset : kernel::fail(result.error());
#else
  return kernel::report<std::int64_t>(kernel::call(__NR_lseek, descriptor, offset, origin));
#endif
}

}  // namespace

bool Stream::fail(int error) {
  set(kFailed);
  kernel::fail(error);
  return false;
}

// The file's preferred block size, up to BUFSIZ; and line buffering for a terminal.
void Stream::choose_buffer() {
  if (_IO_buf_base != nullptr) return;
  std::size_t size = has(kUnbuffered) ? 1 : BUFSIZ;
  struct statx status;
  if (size > 1 && _fileno >= 0 &&
      kernel::call(__NR_statx, _fileno, "", AT_EMPTY_PATH, STATX_TYPE, &status).ok()) {
    if (status.stx_blksize > 0 && status.stx_blksize < size) size = status.stx_blksize;
    if (S_ISCHR(status.stx_mode) && is_terminal(_fileno)) set(kLineBuffered);
  }
  // Not from the heap, so that printing works inside a program's own malloc.
  if (size > 1 && !storage_) storage_ = static_cast<char*>(kernel::allocate(BUFSIZ));
  use_buffer(storage_ ? storage_ : _shortbuf, storage_ ? size : 1);
}

void Stream::use_buffer(char* buffer, std::size_t size) {
  _IO_buf_base = buffer;
  _IO_write_base = _IO_write_ptr = _IO_write_end = _IO_buf_end = buffer + size;
}

void Stream::discard() {
  clear(kWriting | kInPushback);
  _IO_read_base = _IO_read_ptr = _IO_read_end = _IO_save_base = _IO_save_end = nullptr;
  _IO_write_base = _IO_write_ptr = _IO_write_end = _IO_buf_end;
}

void Stream::limit_inline_writes() {
  _IO_write_end = has(kUnbuffered | kLineBuffered) ? _IO_write_base : _IO_buf_end;
}

bool Stream::start_writing() {
  if (has(kNoWrites)) return fail(EBADF);
  give_back_input();
  discard();
  choose_buffer();
  set(kWriting);
  _IO_write_base = _IO_write_ptr = _IO_buf_base;
  limit_inline_writes();
  return true;
}

void Stream::append(const char* data, std::size_t size) {
  char* const place = _IO_write_ptr;
  _IO_write_ptr += size;
  if (size != 0) __builtin_memcpy(place, data, size);
}

std::size_t Stream::write(const char* data, std::size_t size) {
  if (_IO_write_ptr >= _IO_write_end || size > distance(_IO_write_ptr, _IO_write_end)) {
    return write_slowly(data, size);
  }
  append(data, size);
  return size;
}

// Fills and sends the buffer, sends whole blocks straight from `data`, and keeps the rest. Of that
// rest, a line-buffered stream also sends all complete lines.
[[gnu::noinline]] std::size_t Stream::write_slowly(const char* data, std::size_t size) {
  const std::size_t room =
      has(kWriting) && !has(kUnbuffered) ? distance(_IO_write_ptr, _IO_buf_end) : 0;
  if (size == 0 || (!has(kWriting) && !start_writing())) return 0;

  std::size_t done = 0;
  if (size > room) {
    if (pending() != 0) {
      done = room;
      append(data, room);
      if (!drain()) return 0;
    }
    const std::size_t kept = buffer_size() < kSmallestBlock ? 0 : (size - done) % buffer_size();
    done += send(data + done, size - done - kept);
    if (done + kept != size) return done;
  }

  std::size_t lines_end = has(kLineBuffered) ? size : done;
  while (lines_end > done && data[lines_end - 1] != '\n') --lines_end;
  append(data + done, lines_end - done);
  if (lines_end > done && !drain()) return done;
  append(data + lines_end, size - lines_end);
  return size;
}

// What cannot be written is dropped, or it would fail every later write as well.
bool Stream::drain() {
  const std::size_t size = pending();
  const bool sent = send(_IO_write_base, size) == size;
  _IO_write_ptr = _IO_write_base;
  return sent;
}

// Moves the file's position back to the program's. A pipe cannot do that, and keeps its buffer.
bool Stream::give_back_input() {
  const int saved_errno = kernel::error_number;
  const bool moved = unread() == 0 || seek_file(-unread(), SEEK_CUR) >= 0;
  _offset = kUnknownOffset;  // From here on, others may move it.
  if (moved) discard();
  if (!moved && kernel::error_number != ESPIPE) return false;
  kernel::error_number = saved_errno;
  return true;
}

bool Stream::flush() { return has(kWriting) ? drain() : give_back_input(); }

// A cancellation point that leaves the stream unlocked if the thread ends here.
kernel::Result Stream::call_or_cancel(const kernel::Call& call) {
  const kernel::Result result = thread::interruptible(call);
  if (result.error() == ECANCELED) {
    int operations = lock.abandon_operations();
    thread::exit_if_canceled();
    while (operations-- > 0) lock.begin_operation();  // It was the file's own error.
  }
  return result;
}

std::size_t Stream::send(const char* data, std::size_t size) {
  std::size_t done = 0;
  while (done < size) {
    const ssize_t count = device != nullptr
                              ? device->functions.write(device->state, data + done, size - done)
                              : kernel::report<ssize_t>(call_or_cancel(
                                    kernel::Call(__NR_write, _fileno, data + done, size - done)));
    if (count <= 0) {
      set(kFailed);
      break;
    }
    done += static_cast<std::size_t>(count);
  }
  return done;
}

std::int64_t Stream::seek_file(std::int64_t offset, int origin) {
  if (device == nullptr) return seek_descriptor(_fileno, offset, origin);
  return device->functions.seek(device->state, &offset, origin) == 0 ? offset : -1;
}

}  // namespace bobbin::stdio
