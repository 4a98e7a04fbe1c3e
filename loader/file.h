// A file that the loader has opened.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>

#include <cstdint>

#include "arch/calls.h"
#include "loader/library.h"

namespace bobbin::loader {

class File {
 public:
  File() = default;
  ~File() { close(); }
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  // Returns 0 or an error number. O_NONBLOCK keeps a named pipe from hanging us.
  int open(const char* path) {
    close();
    const kernel::Result opened =
        kernel::call(__NR_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (!opened.ok()) return opened.error();
    descriptor_ = static_cast<int>(opened.value());
    struct statx facts = {};
    const kernel::Result asked = kernel::call(__NR_statx, descriptor_, "", AT_EMPTY_PATH,
                                              STATX_TYPE | STATX_INO | STATX_SIZE, &facts);
    if (!asked.ok()) return asked.error();
    if (S_ISDIR(facts.stx_mode)) return EISDIR;
    id_ = {std::uint64_t{facts.stx_dev_major} << 32 | facts.stx_dev_minor, facts.stx_ino};
    size_ = facts.stx_size;
    return 0;
  }

  void close() {
    if (descriptor_ >= 0) kernel::call(__NR_close, descriptor_);
    descriptor_ = -1;
  }

  // Returns how many bytes it read.
  std::size_t read(void* buffer, std::size_t size, std::size_t offset) const {
    const long count = arch::read_at(descriptor_, buffer, size, static_cast<long>(offset));
    return count < 0 ? 0 : static_cast<std::size_t>(count);
  }

  int descriptor() const { return descriptor_; }
  FileId id() const { return id_; }
  std::uint64_t size() const { return size_; }

 private:
  int descriptor_ = -1;
  FileId id_;
  std::uint64_t size_ = 0;
};

// An open file with its first bytes, which nearly always include the program headers.
struct ElfFile : File {
  int open(const char* path) {  // NOLINT(bugprone-derived-method-shadowing-base-method): extends it
    start = {};
    const int error = File::open(path);
    if (!error) read(&start, sizeof start, 0);
    return error;
  }

  // Empty if they must be read separately.
  std::span<const elf::Segment> segments_at_hand() const {
    const std::size_t count = start.header.e_phnum;
    const bool all =
        start.header.e_phoff == sizeof start.header && count <= std::size(start.segments);
    return {start.segments, all ? count : 0};
  }

  struct {
    elf::Header header;
    elf::Segment segments[14];
  } start = {};
};

}  // namespace bobbin::loader
