#include "toolchain/suite/cache.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <map>

#include "toolchain/support/error.h"

namespace bobbin::toolchain {

std::string hash_of(const Strings& parts) {
  std::string digests;
  XXH128_hash_t hash;
  for (const std::string& part : parts) {
    hash = XXH3_128bits(part.data(), part.size());
    digests.append(reinterpret_cast<const char*>(&hash), sizeof hash);
  }
  hash = XXH3_128bits(digests.data(), digests.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

fs::path Cache::usual_folder() {
  if (fs::path folder = environment("BOBBIN_CACHE"); !folder.empty()) return folder;
  if (const fs::path folder = environment("XDG_CACHE_HOME"); !folder.empty())
    return folder / "bobbin";
  if (const fs::path home = environment("HOME"); !home.empty()) return home / ".cache/bobbin";
  return {};
}

Cache::Cache(const fs::path& folder, std::uintmax_t limit) : limit_(limit) {
  try {
    open(folder);
  } catch (const std::runtime_error&) {
    stand_in_ = std::make_unique<TemporaryFolder>();
    open(stand_in_->path());
  }
}

void Cache::open(const fs::path& folder) {
  if (folder.empty()) fail("there is no cache folder");
  // A folder of our own, since we delete in it and the user may have named one that is in use.
  files_ = fs::absolute(folder) / "suite-builds";
  fs::create_directories(files_);
  lock_ = Descriptor(::open(files_.c_str(), O_RDONLY | O_CLOEXEC));
  if (flock(lock_.get(), LOCK_SH) != 0)
    fail("cannot lock {}: {}", files_.string(), error_text(errno));
  scratch_ = std::make_unique<TemporaryFolder>(files_);
}

Cache::~Cache() {
  scratch_.reset();
  try {
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) == 0) trim();
  } catch (const std::runtime_error&) {
    return;  // The results stand, and the next run will try again.
  }
}

void Cache::trim() const {
  std::multimap<fs::file_time_type, fs::path, std::greater<>> newest_first;
  for (const fs::path& entry : list_folder(files_)) {
    if (fs::is_directory(entry)) {
      fs::remove_all(entry);  // the scratch folder of a suite that was killed
    } else {
      newest_first.emplace(fs::last_write_time(entry), entry);
    }
  }
  std::uintmax_t size = 0;
  for (const auto& [time, file] : newest_first) {
    size += fs::file_size(file);
    if (size > limit_) fs::remove(file);
  }
}

std::optional<fs::path> Cache::find(const std::string& key) const {
  fs::path file = files_ / key;
  if (utimensat(AT_FDCWD, file.c_str(), nullptr, 0) != 0) return std::nullopt;  // marks it as used
  return file;
}

fs::path Cache::keep(const std::string& key, const fs::path& file) const {
  fs::rename(file, files_ / key);
  return files_ / key;
}

}  // namespace bobbin::toolchain
