// Objects and programs from earlier runs, each in a file named by a hash of all that went into it.
//
// Several suites may use the cache at once. A file is complete before a rename gives it its name,
// and never changes afterwards. Files are removed only by a suite that finds itself alone, which
// it knows from a lock that all users share.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "toolchain/support/files.h"
#include "toolchain/support/text.h"

namespace bobbin::toolchain {

// 32 hexadecimal digits.
std::string hash_of(const Strings& parts);

class Cache {
 public:
  static constexpr std::uintmax_t kLimit = std::uintmax_t{512} << 20;

  // $BOBBIN_CACHE, $XDG_CACHE_HOME/bobbin or ~/.cache/bobbin; empty without any of them.
  static fs::path usual_folder();

  // If `folder` is empty or cannot be written, the cache is a temporary one.
  explicit Cache(const fs::path& folder, std::uintmax_t limit = kLimit);
  // Removes the files that were used longest ago, until the rest is within the limit.
  ~Cache();

  std::optional<fs::path> find(const std::string& key) const;
  // Moves a file from the scratch folder into the cache.
  fs::path keep(const std::string& key, const fs::path& file) const;

  // A folder of this run's own, on the cache's file system.
  const fs::path& scratch() const { return scratch_->path(); }

 private:
  void open(const fs::path& folder);
  void trim() const;

  std::uintmax_t limit_;
  std::unique_ptr<TemporaryFolder> stand_in_;
  fs::path files_;
  Descriptor lock_;
  std::unique_ptr<TemporaryFolder> scratch_;
};

}  // namespace bobbin::toolchain
