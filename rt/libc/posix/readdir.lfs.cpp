// Directory entries in the program's own layout.

#include <dirent.h>

#include <cstddef>

#include "rt/libc/posix/directory.h"
#include "rt/libc/posix/exports.h"

namespace {

// A narrow entry is shorter than the kernel's, so it is rewritten where it lies. Its `d_off` is
// cut short without complaint: failing for it would hide most of an ext4 directory from a 32-bit
// program under QEMU, and telldir has the whole value.
dirent* read_entry(DIR& stream, int& error) {
  dirent64* wide = posix::next_entry(stream, error);
  if constexpr (sizeof(dirent) != sizeof(dirent64)) {
    if (wide == nullptr) return nullptr;
    dirent narrow{0, static_cast<off_t>(wide->d_off), wide->d_reclen, wide->d_type, {}};
    if (!posix::store(narrow.d_ino, wide->d_ino)) {
      error = EOVERFLOW;
      return nullptr;
    }
    const std::size_t name_size = __builtin_strlen(wide->d_name) + 1;
    char* record = reinterpret_cast<char*>(wide);
    __builtin_memmove(record + offsetof(dirent, d_name), wide->d_name, name_size);
    __builtin_memcpy(record, &narrow, offsetof(dirent, d_name));
  }
  return reinterpret_cast<dirent*>(wide);
}

}  // namespace

BOBBIN_EXPORT dirent* readdir(DIR* stream) {
  const kernel::Locked guard(stream->lock);
  int error = 0;
  dirent* entry = read_entry(*stream, error);
  return error == 0 ? entry : posix::fail_null(error);
}

BOBBIN_EXPORT int readdir_r(DIR* stream, dirent* room, dirent** result) {
  const kernel::Locked guard(stream->lock);
  int error = 0;
  *result = nullptr;
  const dirent* entry = read_entry(*stream, error);
  if (entry == nullptr) return error;
  const std::size_t name_size = __builtin_strlen(entry->d_name) + 1;
  if (name_size > sizeof room->d_name) return ENAMETOOLONG;
  __builtin_memcpy(room, entry, offsetof(dirent, d_name) + name_size);
  *result = room;
  return 0;
}
