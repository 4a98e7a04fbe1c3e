#include "toolchain/driver/installation.h"

#include "toolchain/support/error.h"

namespace bobbin::toolchain {

const fs::path& prefix() {
  static const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  return folder;
}

fs::path share_folder() { return prefix() / "share/bobbin"; }

fs::path runtime_folder(const Target& target) { return prefix() / "lib/bobbin" / target.name; }

bool has_runtime(const Target& target) {
  return fs::exists(runtime_folder(target) / "libbobbin.a");
}

fs::path require_runtime(const Target& target) {
  if (!has_runtime(target)) {
    fail(
        "{0} has no runtime for {1}; install the package {2} and build Bobbin again "
        "(in a checkout, './dev suite --arch {1}' does both)",
        prefix().string(), target.name, compiler_package(target));
  }
  return runtime_folder(target);
}

}  // namespace bobbin::toolchain
