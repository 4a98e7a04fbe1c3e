// The standard streams, and what exit and fork do to all streams.
#include "rt/libc/stdio/stream_list.h"

#include <linux/futex.h>

#include "rt/base/export.h"
#include "rt/base/services.h"
#include "rt/thread/cancel.h"

namespace bobbin::stdio {
namespace {

// Another thread may hold a lock for ever, say while it waits for a full pipe. It gets a tenth of a
// second to finish what it is doing.
bool try_lock_patiently(StreamLock& lock) {
  constexpr int kAttempts = 100;
  static constexpr kernel::Timespec kPause{0, 1'000'000};
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    if (lock.try_lock()) return true;
    const std::uint32_t never_changes = 0;
    kernel::call(arch::kFutex, &never_changes, FUTEX_WAIT_PRIVATE, 0, &kPause);
  }
  return false;
}

// Output is sent even without the lock, since it would otherwise be lost. Input is given back so
// that the next process reads on from where this one stopped, unless a thread is reading still.
[[gnu::noinline]] void flush_for_the_last_time(Stream& stream) {
  if (stream.has(Stream::kFlushedOnlyByName)) return;
  const bool has_output = stream.pending() != 0;
  if (!has_output && stream._IO_read_ptr == stream._IO_read_end) return;
  const bool locked = has_output ? try_lock_patiently(stream.lock) : stream.lock.try_lock();
  if (has_output || (locked && stream.device == nullptr)) stream.flush();
  if (locked) stream.lock.unlock();
}

}  // namespace

constinit Stream standard_input{0, Stream::kNoWrites};
constinit Stream standard_output{1, Stream::kNoReads};
constinit Stream standard_error{2, Stream::kNoReads | Stream::kUnbuffered};
constinit List<Stream, &Stream::links> opened_streams;
constinit StreamLock stream_list_lock;

void flush_at_exit() {
  const thread::CancelDisabled exit_must_finish;
  const bool locked = try_lock_patiently(stream_list_lock);
  for_each_stream(flush_for_the_last_time);
  if (locked) stream_list_lock.unlock();
}

void before_fork() { stream_list_lock.lock(); }

void after_fork(ForkSide side) {
  if (side == ForkSide::kChild && kernel::has_threads) {
    for_each_stream([](Stream& stream) { stream.lock.forget_other_threads(); });
  }
  stream_list_lock.unlock();
}

}  // namespace bobbin::stdio

// A program may assign to these, and a copy relocation may move them into it. So functions like
// puts read `stdout` each time, and never assume `standard_output`.
extern "C" {
[[gnu::weak, gnu::visibility("default")]] FILE* stdin = &bobbin::stdio::standard_input;
[[gnu::weak, gnu::visibility("default")]] FILE* stdout = &bobbin::stdio::standard_output;
[[gnu::weak, gnu::visibility("default")]] FILE* stderr = &bobbin::stdio::standard_error;
}

// glibc's names for the streams themselves.
BOBBIN_EXPORT [[gnu::alias("bobbin_stdin")]] bobbin::stdio::Stream _IO_2_1_stdin_;
BOBBIN_EXPORT [[gnu::alias("bobbin_stdout")]] bobbin::stdio::Stream _IO_2_1_stdout_;
BOBBIN_EXPORT [[gnu::alias("bobbin_stderr")]] bobbin::stdio::Stream _IO_2_1_stderr_;
