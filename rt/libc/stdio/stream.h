// A FILE.
//
// Programs reach into it: getc_unlocked and putc_unlocked are inlined as a comparison of two of its
// pointers, with a call to __uflow or __overflow when they meet, and feof_unlocked tests a flag. So
// a Stream is glibc's structure, and the fields that we use keep their meaning. One buffer serves
// one direction at a time, and the other direction's pointers are equal:
//
//     reading    buf_base ...taken... read_ptr ...unread... read_end ......... buf_end
//     writing    write_base ...pending... write_ptr ........................ write_end = buf_end
//
// A stream that is not fully buffered keeps write_end at write_base, so that every character comes
// to us. When to flush, and how much, follows glibc, because that decides how the output of stdout
// and stderr interleaves.
//
// libstdc++'s std::print goes further: it formats straight into the room from write_ptr to buf_end,
// and calls __overflow with EOF if there is none. So unless we are writing, write_ptr is buf_end.
//
// Members take no lock: callers hold an `Operation`. Failures set errno.
#pragma once

#include <stdio.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "rt/base/list.h"
#include "rt/kernel/errno.h"
#include "rt/libc/stdio/stream_lock.h"

namespace bobbin::stdio {

// What a stream is on, if not a file descriptor. All four functions are present.
struct Device {
  void* state;
  cookie_io_functions_t functions;
};

enum class Orientation { kBytes = -1, kUndecided = 0, kWide = 1 };

class Stream : public FILE {
 public:
  // Bits of _flags, with glibc's values.
  static constexpr int kUnbuffered = 0x2;
  static constexpr int kNoReads = 0x4;
  static constexpr int kNoWrites = 0x8;
  static constexpr int kAtEnd = _IO_EOF_SEEN;
  static constexpr int kFailed = _IO_ERR_SEEN;
  static constexpr int kInPushback = 0x100;
  static constexpr int kLineBuffered = 0x200;
  static constexpr int kWriting = 0x800;
  static constexpr int kAppends = 0x1000;
  static constexpr int kCallerLocks = _IO_USER_LOCK;
  // Our own: exit and fflush(NULL) pass this stream by.
  static constexpr int kFlushedOnlyByName = 0x10000;

  // `storage` has BUFSIZ bytes, which are touched only when used. A stream without any takes it
  // from the pool, for good, when it first needs it.
  constexpr Stream(int descriptor, int flags, char* storage = nullptr) : FILE{}, storage_(storage) {
    attach(descriptor, flags);
  }

  static Stream& of(FILE* file) { return *static_cast<Stream*>(file); }

  // Starts afresh on another descriptor, dropping whatever is buffered.
  constexpr void attach(int descriptor, int flags) {
    static_cast<FILE&>(*this) = {};
    _flags = flags;
    _fileno = descriptor;
    _offset = kUnknownOffset;
  }

  [[nodiscard]] bool has(int flags) const { return (_flags & flags) != 0; }
  void set(int flags) { _flags |= flags; }
  void clear(int flags) { _flags &= ~flags; }
  // Marks the stream as failed and sets errno. Returns false.
  bool fail(int error);
  // For fread and fwrite. Returns false if there is nothing to do, or impossibly much.
  bool measure_items(std::size_t size, std::size_t count, std::size_t& total) {
    return __builtin_mul_overflow(size, count, &total) ? fail(EOVERFLOW) : total != 0;
  }

  // The first use of a stream decides its orientation. Returns the one that it has now.
  Orientation orient(Orientation wanted) {
    if (_mode == 0) _mode = static_cast<int>(wanted);
    return static_cast<Orientation>(_mode);
  }
  bool takes_bytes() { return orient(Orientation::kBytes) == Orientation::kBytes; }
  bool takes_wide() { return orient(Orientation::kWide) == Orientation::kWide; }

  // Writing (stream.cpp). `write` returns how many bytes it accepted.
  int put(int c) { return __putc_unlocked_body(static_cast<char>(c), this); }
  std::size_t write(const char* data, std::size_t size);
  bool write_all(std::string_view text) { return write(text.data(), text.size()) == text.size(); }
  [[nodiscard]] std::size_t pending() const { return distance(_IO_write_base, _IO_write_ptr); }
  // Sends pending output, or gives unread input back to a file that can seek.
  bool flush();
  // Leaves the whole buffer free for output.
  bool make_room() { return has(kWriting) ? drain() : start_writing(); }

  // Reading (stream_input.cpp).
  int get() { return __getc_unlocked_body(this); }
  // Some of the next bytes, without taking them. Empty at the end or on failure.
  std::string_view peek() {
    if (_IO_read_ptr == _IO_read_end) refill();
    return {_IO_read_ptr, distance(_IO_read_ptr, _IO_read_end)};
  }
  void skip(std::size_t count) { _IO_read_ptr += count; }
  std::size_t read(char* data, std::size_t size);
  bool unget(char c);

  // Position and buffering (stream_control.cpp).
  std::int64_t tell();
  template <class Offset>
  Offset tell_as() {
    const std::int64_t offset = tell();
    return static_cast<Offset>(offset) == offset ? static_cast<Offset>(offset)
                                                 : kernel::fail(EOVERFLOW);
  }
  bool seek(std::int64_t offset, int origin);
  bool set_buffering(int mode, char* buffer, std::size_t size);
  void free_pushback();
  // Forgets pending output and unread input.
  void discard();
  [[nodiscard]] std::size_t buffer_size() const { return distance(_IO_buf_base, _IO_buf_end); }

  StreamLock lock;
  Links<Stream> links;
  const Device* device = nullptr;
  int child = 0;  // The process at the other end, if popen made the stream.

 private:
  // _offset is the file's own position, remembered from a seek for as long as we only read.
  static constexpr std::int64_t kUnknownOffset = -1;

  static std::size_t distance(const char* from, const char* to) {
    return static_cast<std::size_t>(to - from);
  }

  [[nodiscard]] std::int64_t unread() const {
    return (_IO_read_end - _IO_read_ptr) + (_IO_save_end - _IO_save_base);
  }

  void choose_buffer();
  void use_buffer(char* buffer, std::size_t size);  // not while writing
  void limit_inline_writes();
  bool start_writing();
  std::size_t write_slowly(const char* data, std::size_t size);
  void append(const char* data, std::size_t size);
  bool drain();
  bool give_back_input();
  bool seek_while_reading(std::int64_t target);

  bool start_reading();
  void refill();
  bool enlarge_pushback();
  void leave_pushback();

  // The file itself.
  kernel::Result call_or_cancel(const kernel::Call& call);
  std::size_t send(const char* data, std::size_t size);
  std::size_t receive(char* data, std::size_t size);
  std::int64_t seek_file(std::int64_t offset, int origin);

  char* storage_;
  char* pushback_ = nullptr;
  std::size_t pushback_size_ = 0;
};

// Holds a stream's lock for one call of a stdio function, unless there is only one thread.
class [[nodiscard]] Operation {
 public:
  explicit Operation(FILE* file)
      : stream_(Stream::of(file)),
        locked_(kernel::has_threads && !stream_.has(Stream::kCallerLocks)) {
    if (locked_) stream_.lock.begin_operation();
  }
  ~Operation() {
    if (locked_) stream_.lock.end_operation();
  }
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;

  Stream* operator->() const { return &stream_; }
  Stream& operator*() const { return stream_; }

 private:
  Stream& stream_;
  bool locked_;
};

}  // namespace bobbin::stdio
