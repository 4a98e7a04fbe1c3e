// A whole directory as a sorted array.

#include <dirent.h>
#include <fcntl.h>

#include <cstdlib>
#include <cstring>

#include "rt/libc/posix/directory.h"
#include "rt/libc/posix/exports.h"

namespace {

using Filter = int (*)(const dirent*);
using Order = int (*)(const dirent**, const dirent**);

constexpr std::size_t kSlotSize = sizeof(void*);

struct Listing {
  dirent** entries = nullptr;
  std::size_t count = 0;

  bool add(const dirent& entry) {
    if ((count & (count - 1)) == 0) {  // The array doubles at each power of two.
      void* grown = realloc(entries, (2 * count + 1) * kSlotSize);
      if (grown == nullptr) return false;
      entries = static_cast<dirent**>(grown);
    }
    void* copy = malloc(entry.d_reclen);
    if (copy == nullptr) return false;
    entries[count++] = static_cast<dirent*>(__builtin_memcpy(copy, &entry, entry.d_reclen));
    return true;
  }

  void discard() {
    while (count != 0) free(entries[--count]);
    free(entries);
  }
};

// Returns 0 or an error number.
int collect(DIR* stream, Filter keep, Listing& listing) {
  for (;;) {
    kernel::error_number = 0;  // Only errno tells the end from a failure.
    const dirent* entry = readdir(stream);
    if (entry == nullptr) return kernel::error_number;
    if ((keep == nullptr || keep(entry) != 0) && !listing.add(*entry)) return ENOMEM;
  }
}

int compare_entries(const void* left, const void* right, void* order) {
  const auto entry = [](const void* slot) {
    return static_cast<const dirent**>(const_cast<void*>(slot));
  };
  return (*static_cast<Order*>(order))(entry(left), entry(right));
}

int scan(int from, const char* path, dirent*** result, Filter keep, Order order) {
  const int old_errno = kernel::error_number;
  DIR* stream = posix::open_directory(from, path);
  if (stream == nullptr) return -1;
  Listing listing;
  const int error = collect(stream, keep, listing);
  posix::close_directory(stream);
  if (error != 0) {
    listing.discard();
    return kernel::fail(error);
  }
  if (order != nullptr && listing.count > 1) {
    qsort_r(listing.entries, listing.count, kSlotSize, compare_entries, &order);
  }
  *result = listing.entries;
  kernel::error_number = old_errno;
  return static_cast<int>(listing.count);
}

}  // namespace

BOBBIN_EXPORT int scandir(const char* path, dirent*** result, Filter keep, Order order) {
  return scan(AT_FDCWD, path, result, keep, order);
}

BOBBIN_EXPORT int scandirat(int directory, const char* path, dirent*** result, Filter keep,
                            Order order) {
  return scan(directory, path, result, keep, order);
}

BOBBIN_EXPORT int alphasort(const dirent** left, const dirent** right) noexcept {
  return strcmp((*left)->d_name, (*right)->d_name);
}

BOBBIN_EXPORT int versionsort(const dirent** left, const dirent** right) noexcept {
  return strverscmp((*left)->d_name, (*right)->d_name);
}
