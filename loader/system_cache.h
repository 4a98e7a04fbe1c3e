// /etc/ld.so.cache, in which ldconfig lists the libraries of the system's folders by name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace bobbin::loader {

// Maps the file when it is first asked, and keeps it for its own lifetime.
class SystemCache {
 public:
  SystemCache() = default;
  ~SystemCache();
  SystemCache(const SystemCache&) = delete;
  SystemCache& operator=(const SystemCache&) = delete;

  // Calls `visit` with each path for the name until it returns true, and returns whether it did.
  // There may be one for each machine whose libraries are installed.
  bool any_path(const char* name, auto visit) {
    for (const Entry& entry : entries_named(name)) {
      // Builds for particular processors always come with a plain one.
      if (entry.processor_features == 0 && visit(string(entry.path))) return true;
    }
    return false;
  }

  // Takes its entries from these bytes, and not from the system's file. Bytes that are damaged, or
  // of the other byte order, just give none.
  void read(std::span<const char> file);

 private:
  struct Entry {
    std::uint32_t flags, name, path, unused;
    std::uint64_t processor_features;
  };

  void open();
  std::span<const Entry> entries_named(const char* name);
  const char* string(std::uint32_t offset) const {
    return offset < strings_end_ ? &file_[offset] : "";
  }

  bool opened_ = false;
  bool mapped_ = false;
  std::span<const char> file_;
  std::size_t strings_end_ = 0;  // just after the file's last null
  std::span<const Entry> entries_;
};

}  // namespace bobbin::loader
