// Opening and closing streams on files.
#include "rt/libc/stdio/open.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>

#include <new>

#include "rt/base/export.h"
#include "rt/base/text.h"
#include "rt/libc/posix/own_path.h"
#include "rt/libc/stdio/stream_list.h"
#include "rt/thread/cancel.h"

namespace bobbin::stdio {
namespace {

#ifdef __NR_fcntl64
constexpr long kFcntl = __NR_fcntl64;
#else
constexpr long kFcntl = __NR_fcntl;
#endif

constexpr int kClosed = Stream::kNoReads | Stream::kNoWrites;

int open_file(const char* path, const Mode& mode) {
  constexpr int kEveryoneMayReadAndWrite = 0666;
  return kernel::report(
      thread::cancellation_point(__NR_openat, AT_FDCWD, posix::redirect_exe_link(path),
                                 mode.open_flags | O_LARGEFILE, kEveryoneMayReadAndWrite));
}

int close_descriptor(int descriptor) {
  return kernel::report(kernel::call(__NR_close, descriptor));
}

// So that ftell is right before the first write. With "a+", reading starts at the beginning.
FILE* place_for_appending(Stream* stream) {
  if (stream != nullptr && stream->has(Stream::kAppends) && stream->has(Stream::kNoReads)) {
    const int saved_errno = errno;  // A pipe has no end to go to, and needs none.
    if (stream->seek(0, SEEK_END)) stream->flush();
    errno = saved_errno;
  }
  return stream;
}

int wait_for(int child) {
  int status = 0;
  while (true) {
    const kernel::Result result = kernel::call(__NR_wait4, child, &status, 0, nullptr);
    if (result.ok()) return status;
    if (result.error() != EINTR) return kernel::fail(result.error());
  }
}

// Closes what is beneath the stream. Returns 0, EOF, or the status of popen's child.
int detach(Stream& stream) {
  int result = stream.device != nullptr ? stream.device->functions.close(stream.device->state)
                                        : close_descriptor(stream._fileno);
  if (stream.child != 0) result = wait_for(stream.child);
  stream.free_pushback();
  stream.attach(-1, kClosed);
  stream.device = nullptr;
  stream.child = 0;
  return result;
}

// Opens the file under the stream's own descriptor, so that stdout stays number 1 for children.
int open_in_place(const Stream& stream, const char* path, const Mode& mode) {
  Text<32> own_path;
  if (path == nullptr) path = own_path.add("/proc/self/fd/", stream._fileno).c_str();
  const int opened = open_file(path, mode);
  if (opened < 0 || stream._fileno < 0 || opened == stream._fileno) return opened;
  const int result =
      kernel::report(kernel::call(__NR_dup3, opened, stream._fileno, mode.open_flags & O_CLOEXEC));
  kernel::call(__NR_close, opened);
  return result;
}

}  // namespace

std::optional<Mode> parse_mode(const char* text) {
  Mode mode{O_WRONLY | O_CREAT, Stream::kNoReads};
  if (*text == 'r') {
    mode = {O_RDONLY, Stream::kNoWrites};
  } else if (*text == 'w') {
    mode.open_flags |= O_TRUNC;
  } else if (*text == 'a') {
    mode.open_flags |= O_APPEND;
    mode.stream_flags |= Stream::kAppends;
  } else {
    errno = EINVAL;
    return std::nullopt;
  }
  for (++text; *text != '\0' && *text != ','; ++text) {
    if (*text == 'x') mode.open_flags |= O_EXCL;
    if (*text == 'e') mode.open_flags |= O_CLOEXEC;
    if (*text == '+')
      mode = {(mode.open_flags & ~O_ACCMODE) | O_RDWR, mode.stream_flags & ~kClosed};
  }
  if (std::string_view(text).starts_with(",ccs=")) {  // There are no other character sets.
    errno = EINVAL;
    return std::nullopt;
  }
  return mode;
}

Stream* make_stream(int descriptor, int flags, const Device* device) {
  auto* const memory = static_cast<char*>(malloc(sizeof(Stream) + BUFSIZ));
  if (memory == nullptr) return nullptr;
  auto* const stream = new (memory) Stream(descriptor, flags, memory + sizeof(Stream));
  stream->device = device;
  const kernel::Locked list(stream_list_lock);
  opened_streams.push_front(*stream);
  return stream;
}

}  // namespace bobbin::stdio

using namespace bobbin;
using namespace bobbin::stdio;

BOBBIN_EXPORT FILE* fopen(const char* path, const char* mode_text) {
  const std::optional<Mode> mode = parse_mode(mode_text);
  const int descriptor = mode ? open_file(path, *mode) : -1;
  if (descriptor < 0) return nullptr;
  Stream* const stream = make_stream(descriptor, mode->stream_flags);
  if (stream == nullptr) close_descriptor(descriptor);
  return place_for_appending(stream);
}
BOBBIN_ALIAS(fopen64, fopen);

BOBBIN_EXPORT FILE* fdopen(int descriptor, const char* mode_text) noexcept {
  const std::optional<Mode> mode = parse_mode(mode_text);
  const int flags = mode ? kernel::report(kernel::call(kFcntl, descriptor, F_GETFL)) : -1;
  if (flags < 0) return nullptr;
  if ((flags & O_ACCMODE) != O_RDWR && (flags & O_ACCMODE) != (mode->open_flags & O_ACCMODE)) {
    errno = EINVAL;
    return nullptr;
  }
  if ((mode->open_flags & ~flags & O_APPEND) == 0) {
    return make_stream(descriptor, mode->stream_flags);
  }
  if (kernel::report(kernel::call(kFcntl, descriptor, F_SETFL, flags | O_APPEND)) < 0) {
    return nullptr;
  }
  return place_for_appending(make_stream(descriptor, mode->stream_flags));
}

BOBBIN_EXPORT FILE* freopen(const char* path, const char* mode_text, FILE* file) {
  const thread::CancelDisabled stream_is_between_files;
  const Operation stream(file);
  stream->flush();
  if (stream->device != nullptr || stream->child != 0) detach(*stream);

  const std::optional<Mode> mode = parse_mode(mode_text);
  const int descriptor = mode ? open_in_place(*stream, path, *mode) : -1;
  if (descriptor < 0) {
    const int cause = errno;
    detach(*stream);
    errno = cause;
    return nullptr;
  }
  stream->attach(descriptor, mode->stream_flags);
  return place_for_appending(&*stream);
}
BOBBIN_ALIAS(freopen64, freopen);

// The flush comes first: if the thread is cancelled in it, the stream is still whole and open.
BOBBIN_EXPORT int fclose(FILE* file) {
  Stream& stream = Stream::of(file);
  bool flushed = true;
  if (const Operation locked(file); stream.has(Stream::kWriting)) flushed = stream.flush();

  const bool allocated = !is_standard(stream);
  if (allocated) {
    const kernel::Locked list(stream_list_lock);
    opened_streams.remove(stream);
  }
  const int result = detach(*Operation(file));
  if (allocated) free(&stream);
  return result == 0 && !flushed ? EOF : result;
}
BOBBIN_ALIAS(pclose, fclose);
