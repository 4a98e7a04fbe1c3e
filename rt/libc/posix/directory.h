// A directory stream: a descriptor, and the batch of entries that the kernel gave last.
//
// `lock` guards every field but `fd`, so threads may share a stream. An entry stays valid until
// the stream's next read.
#pragma once

#include <dirent.h>
#include <sys/types.h>

#include <cstddef>

#include "rt/kernel/lock.h"

// <dirent.h> leaves this type incomplete and calls it DIR.
struct __dirstream {
  static constexpr std::size_t kBatchSize = 32768;

  int fd;
  bobbin::kernel::Lock lock{};
  std::size_t next = 0;  // The unread entries are batch[next, end).
  std::size_t end = 0;
  off64_t position = 0;

  // Positions that telldir could not fit in a long. It returns -2 - index for these.
  off64_t* far_positions = nullptr;
  std::size_t far_count = 0;

  // The slack lets a program copy a whole `struct dirent` from the last, shorter, record.
  alignas(dirent64) char batch[kBatchSize + sizeof(dirent64)];
};

namespace bobbin::posix {

// Null with errno set on failure.
DIR* open_directory(int from, const char* path);
int close_directory(DIR* stream);

// The next entry, or null at the end or with `error` set. The caller holds the stream's lock.
dirent64* next_entry(DIR& stream, int& error);

}  // namespace bobbin::posix
