#include "loader/system_cache.h"

#include <sys/mman.h>

#include <algorithm>

#include "loader/file.h"
#include "rt/kernel/memory.h"

namespace bobbin::loader {
namespace {

struct Header {
  char magic[20];
  std::uint32_t entries;
  std::uint32_t other[6];
};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Takes the next letter, or the next number as a whole. Numbers sort after all letters.
std::uint64_t next_token(const char*& name) {
  if (!is_digit(*name)) return static_cast<unsigned char>(*name++);
  std::uint64_t number = 0;
  while (is_digit(*name)) number = number * 10 + static_cast<unsigned>(*name++ - '0');
  return number | std::uint64_t{1} << 63;
}

// The file lists the greatest name first.
bool comes_before(const char* one, const char* other) {
  for (;;) {
    const std::uint64_t left = next_token(one);
    const std::uint64_t right = next_token(other);
    if (left != right || left == 0) return left > right;
  }
}

}  // namespace

SystemCache::~SystemCache() {
  if (mapped_) kernel::unmap(file_.data(), file_.size());
}

void SystemCache::open() {
  opened_ = true;
  File file;
  if (file.open("/etc/ld.so.cache") != 0) return;
  const auto size = static_cast<std::size_t>(file.size());
  const kernel::Result mapped =
      kernel::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.descriptor());
  mapped_ = mapped.ok();
  if (mapped_) read({reinterpret_cast<const char*>(mapped.value()), size});
}

void SystemCache::read(std::span<const char> file) {
  opened_ = true;
  file_ = file;
  const std::size_t size = file.size();
  if (size < sizeof(Header)) return;
  const auto* header = reinterpret_cast<const Header*>(file_.data());
  if (__builtin_memcmp(header->magic, "glibc-ld.so.cache1.1", sizeof header->magic) != 0 ||
      header->entries > (size - sizeof(Header)) / sizeof(Entry)) {
    return;
  }
  entries_ = {reinterpret_cast<const Entry*>(header + 1), header->entries};
  strings_end_ = std::string_view(file_.data(), size).rfind('\0') + 1;
}

std::span<const SystemCache::Entry> SystemCache::entries_named(const char* name) {
  if (!opened_) open();
  const auto first = std::partition_point(
      entries_.begin(), entries_.end(),
      [&](const Entry& entry) { return comes_before(string(entry.name), name); });
  return {first, std::find_if(first, entries_.end(), [&](const Entry& entry) {
            return __builtin_strcmp(string(entry.name), name) != 0;
          })};
}

}  // namespace bobbin::loader
