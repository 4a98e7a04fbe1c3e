// What the suite finds out about compilers, linkers and runtimes, once for each.
#pragma once

#include <optional>

#include "toolchain/driver/toolchain.h"
#include "toolchain/support/memo.h"

namespace bobbin::toolchain {

class ToolchainFacts {
 public:
  // A hash that changes when the compiler, a linker, or a library of the system's does.
  const std::string& fingerprint(const Toolchain& toolchain);

  // Hashes of contents. A folder's covers the files directly in it.
  const std::string& file_hash(const fs::path& file);
  const std::string& folder_hash(const fs::path& folder);

  // The flags with which general-dynamic code uses descriptors, or else __tls_get_addr; nothing if
  // the compiler cannot make such code for its target.
  const std::optional<Strings>& dialect_flags(const Toolchain& toolchain, bool descriptors,
                                              const fs::path& scratch);

 private:
  Memo<std::string> fingerprints_;
  Memo<std::string> hashes_;
  Memo<std::optional<Strings>> dialects_;
};

}  // namespace bobbin::toolchain
