#include "toolchain/support/files.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>

#include "toolchain/support/error.h"
#include "toolchain/support/interrupt.h"
#include "toolchain/support/text.h"

namespace bobbin::toolchain {

Descriptor open_file(const fs::path& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  if (!file || fstat(file.get(), &status) != 0) fail("{}: {}", path.string(), error_text(errno));
  if (S_ISDIR(status.st_mode)) fail("{}: is a folder, not a file", path.string());
  if (!S_ISREG(status.st_mode)) fail("{}: is not a regular file", path.string());
  return file;
}

std::string read_file(const fs::path& path) {
  const Descriptor file = open_file(path);
  std::string bytes;
  std::array<char, 65536> buffer;
  while (const ssize_t count = read(file.get(), buffer.data(), buffer.size())) {
    if (count < 0) fail("{}: {}", path.string(), error_text(errno));
    bytes.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return bytes;
}

std::string read_text(const fs::path& path) {
  const std::string text = replace_all(read_file(path), "\r\n", "\n");
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

void write_file(const fs::path& path, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!file) fail("cannot write {}: {}", path.string(), error_text(errno));
  while (!bytes.empty()) {
    const ssize_t count = write(file.get(), bytes.data(), bytes.size());
    if (count < 0) fail("cannot write {}: {}", path.string(), error_text(errno));
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

std::vector<fs::path> list_folder(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error) fail("{}: {}", folder.string(), error.message());
  std::sort(entries.begin(), entries.end());
  return entries;
}

std::optional<fs::path> find_program(const std::string& name) {
  const auto is_program = [](const fs::path& path) {
    return access(path.c_str(), X_OK) == 0 && fs::is_regular_file(path);
  };
  if (name.contains("/")) return is_program(name) ? std::optional<fs::path>(name) : std::nullopt;
  const std::string path = environment("PATH");
  for (const std::string& folder : split(path.empty() ? "/usr/bin:/bin" : path, ":")) {
    if (is_program(fs::path(folder) / name)) return fs::absolute(fs::path(folder) / name);
  }
  return std::nullopt;
}

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  watch_for_interrupts();
  const fs::path place = parent.empty() ? "/tmp" : parent;
  std::string name = fs::absolute(place / "bobbin-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) {
    fail("cannot make a temporary folder in {}: {}", place.string(), error_text(errno));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace bobbin::toolchain
