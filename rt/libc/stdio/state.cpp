// Flushing, locking, buffering and the status flags, with the extras of <stdio_ext.h>.
#include <errno.h>
#include <stdio_ext.h>

#include "rt/base/export.h"
#include "rt/kernel/errno.h"
#include "rt/libc/stdio/stream_list.h"
#include "rt/thread/cancel.h"

using bobbin::stdio::Operation;
using bobbin::stdio::Stream;

namespace {

// Only streams with output are locked, so a thread that waits for input holds nobody up.
int flush_all(int required_flags) {
  const bobbin::thread::CancelDisabled list_is_locked;
  const bobbin::kernel::Locked list(bobbin::stdio::stream_list_lock);
  int result = 0;
  bobbin::stdio::for_each_stream([&](Stream& stream) {
    if (stream.has(Stream::kFlushedOnlyByName)) return;
    if (stream.pending() == 0 || (stream._flags & required_flags) != required_flags) return;
    if (!Operation(&stream)->flush()) result = EOF;
  });
  return result;
}

int has(FILE* file, int flags) { return Stream::of(file).has(flags) ? 1 : 0; }

}  // namespace

BOBBIN_EXPORT int fflush_unlocked(FILE* file) {
  if (file == nullptr) return flush_all(0);
  return Stream::of(file).flush() ? 0 : EOF;
}

BOBBIN_EXPORT int fflush(FILE* file) {
  return file == nullptr ? flush_all(0) : fflush_unlocked(&*Operation(file));
}

BOBBIN_EXPORT void _flushlbf() { flush_all(Stream::kLineBuffered); }

BOBBIN_EXPORT void flockfile(FILE* file) noexcept { Stream::of(file).lock.lock(); }
BOBBIN_EXPORT void funlockfile(FILE* file) noexcept { Stream::of(file).lock.unlock(); }
BOBBIN_EXPORT int ftrylockfile(FILE* file) noexcept {
  return Stream::of(file).lock.try_lock() ? 0 : EBUSY;
}

BOBBIN_EXPORT int __fsetlocking(FILE* file, int type) noexcept {
  Stream& stream = Stream::of(file);
  const int before = stream.has(Stream::kCallerLocks) ? FSETLOCKING_BYCALLER : FSETLOCKING_INTERNAL;
  if (type == FSETLOCKING_BYCALLER) stream.set(Stream::kCallerLocks);
  if (type == FSETLOCKING_INTERNAL) stream.clear(Stream::kCallerLocks);
  return before;
}

BOBBIN_EXPORT int feof_unlocked(FILE* file) noexcept { return has(file, Stream::kAtEnd); }
BOBBIN_EXPORT int ferror_unlocked(FILE* file) noexcept { return has(file, Stream::kFailed); }
BOBBIN_EXPORT void clearerr_unlocked(FILE* file) noexcept {
  Stream::of(file).clear(Stream::kAtEnd | Stream::kFailed);
}

BOBBIN_EXPORT int feof(FILE* file) noexcept { return has(&*Operation(file), Stream::kAtEnd); }
BOBBIN_EXPORT int ferror(FILE* file) noexcept { return has(&*Operation(file), Stream::kFailed); }
BOBBIN_EXPORT void clearerr(FILE* file) noexcept { clearerr_unlocked(&*Operation(file)); }

BOBBIN_EXPORT int fileno(FILE* file) noexcept {
  return file->_fileno >= 0 ? file->_fileno : bobbin::kernel::fail(EBADF);
}
BOBBIN_ALIAS(fileno_unlocked, fileno);

BOBBIN_EXPORT size_t __fbufsize(FILE* file) noexcept { return Stream::of(file).buffer_size(); }
BOBBIN_EXPORT size_t __fpending(FILE* file) noexcept { return Stream::of(file).pending(); }
BOBBIN_EXPORT void __fpurge(FILE* file) noexcept { Stream::of(file).discard(); }
BOBBIN_EXPORT int __flbf(FILE* file) noexcept { return file->_flags & Stream::kLineBuffered; }
BOBBIN_EXPORT int __freadable(FILE* file) noexcept { return 1 - has(file, Stream::kNoReads); }
BOBBIN_EXPORT int __fwritable(FILE* file) noexcept { return 1 - has(file, Stream::kNoWrites); }

BOBBIN_EXPORT int __freading(FILE* file) noexcept {
  return has(file, Stream::kNoWrites) != 0 || file->_IO_read_base != nullptr ? 1 : 0;
}

BOBBIN_EXPORT int __fwriting(FILE* file) noexcept {
  return file->_flags & (Stream::kNoReads | Stream::kWriting);
}
