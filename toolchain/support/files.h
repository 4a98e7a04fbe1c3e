// Whole files, and folders that vanish with their owner.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "toolchain/support/descriptor.h"

namespace bobbin::toolchain {

namespace fs = std::filesystem;

// These throw an Error that names the file and the cause. Only regular files can be read: a pipe
// or a device might never end.
Descriptor open_file(const fs::path& path);
std::string read_file(const fs::path& path);
// Without the byte-order mark and carriage returns that an editor on Windows adds.
std::string read_text(const fs::path& path);
void write_file(const fs::path& path, std::string_view bytes);

// The entries of a folder, sorted by name.
std::vector<fs::path> list_folder(const fs::path& folder);

// Looks for an executable file as a shell would.
std::optional<fs::path> find_program(const std::string& name);

// The value of an environment variable; empty if it is not set.
std::string environment(const char* name);

class TemporaryFolder {
 public:
  // An empty `parent` means /tmp.
  explicit TemporaryFolder(const fs::path& parent = environment("TMPDIR"));
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }
  fs::path operator/(const fs::path& name) const { return path_ / name; }

 private:
  fs::path path_;
};

}  // namespace bobbin::toolchain
