#include "rt/libc/posix/directory.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <new>
#include <utility>

#include "rt/libc/posix/exports.h"
#include "rt/libc/posix/files.h"

namespace bobbin::posix {
namespace {

DIR* make_stream(int fd) {
  void* memory = malloc(sizeof(DIR));
  if (memory == nullptr) return nullptr;
  DIR* stream = new (memory) DIR;  // No braces: they would clear the whole batch.
  stream->fd = fd;
  return stream;
}

void move_to(DIR& stream, off64_t position) {
  lseek64(stream.fd, position, SEEK_SET);
  stream.position = position;
  stream.next = stream.end = 0;
}

}  // namespace

DIR* open_directory(int from, const char* path) {
  const int fd = kernel::report(open_private(from, path, O_RDONLY | O_DIRECTORY | O_NONBLOCK));
  if (fd < 0) return nullptr;
  DIR* stream = make_stream(fd);
  if (stream == nullptr) kernel::call(__NR_close, fd);
  return stream;
}

int close_directory(DIR* stream) {
  const int fd = stream->fd;
  free(stream->far_positions);
  free(stream);
  return forward(__NR_close, fd);
}

dirent64* next_entry(DIR& stream, int& error) {
  if (stream.next == stream.end) {
    const kernel::Result size =
        kernel::call(__NR_getdents64, stream.fd, stream.batch, DIR::kBatchSize);
    // A directory that was removed has simply ended.
    if (!size.ok() && size.error() != ENOENT) error = size.error();
    if (!size.ok() || size.value() == 0) return nullptr;
    stream.next = 0;
    stream.end = static_cast<std::size_t>(size.value());
  }
  auto* entry = reinterpret_cast<dirent64*>(&stream.batch[stream.next]);
  stream.next += entry->d_reclen;
  stream.position = entry->d_off;
  return entry;
}

}  // namespace bobbin::posix

BOBBIN_EXPORT DIR* opendir(const char* path) { return posix::open_directory(AT_FDCWD, path); }

BOBBIN_EXPORT DIR* fdopendir(int fd) {
  struct stat64 status{};
  if (fstat64(fd, &status) < 0) return nullptr;
  if (!S_ISDIR(status.st_mode)) return posix::fail_null(ENOTDIR);
  kernel::call(arch::kFcntlCall, fd, F_SETFD, FD_CLOEXEC);
  return posix::make_stream(fd);
}

BOBBIN_EXPORT int closedir(DIR* stream) {
  return posix::is_null(stream) ? kernel::fail(EINVAL) : posix::close_directory(stream);
}

BOBBIN_EXPORT int dirfd(DIR* stream) noexcept { return stream->fd; }

BOBBIN_EXPORT void rewinddir(DIR* stream) noexcept {
  const kernel::Locked guard(stream->lock);
  posix::move_to(*stream, 0);
}

// Positions are often 64-bit hashes, and under QEMU a 32-bit program gets those too.
BOBBIN_EXPORT long telldir(DIR* stream) noexcept {
  const kernel::Locked guard(stream->lock);
  if (std::in_range<long>(stream->position)) return static_cast<long>(stream->position);
  const std::size_t index = stream->far_count;
  if ((index & (index - 1)) == 0) {  // The table doubles at each power of two.
    void* grown = realloc(stream->far_positions, (2 * index + 1) * sizeof(off64_t));
    if (grown == nullptr) return -1;
    stream->far_positions = static_cast<off64_t*>(grown);
  }
  stream->far_positions[stream->far_count++] = stream->position;
  return -2 - static_cast<long>(index);
}

BOBBIN_EXPORT void seekdir(DIR* stream, long position) noexcept {
  const kernel::Locked guard(stream->lock);
  const std::size_t index = ~static_cast<std::size_t>(position) - 1;
  posix::move_to(*stream, index < stream->far_count ? stream->far_positions[index] : position);
}

BOBBIN_EXPORT ssize_t getdents64(int fd, void* buffer, size_t size) noexcept {
  return posix::forward<ssize_t>(__NR_getdents64, fd, buffer, std::min<size_t>(size, INT_MAX));
}
