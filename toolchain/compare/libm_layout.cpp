#include "toolchain/compare/libm_layout.h"

#include <fmt/core.h>

#include "toolchain/driver/toolchain.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

// From the banner that libc.so.6 prints when it is run: "... stable release version 2.36.\n".
std::string glibc_version(const fs::path& library) {
  constexpr std::string_view kBefore = " release version ";
  const std::string bytes = read_file(library);
  const std::size_t at = bytes.find(kBefore);
  if (at == std::string::npos) return "of an unknown version";
  const Strings numbers = split(bytes.substr(at + kBefore.size(), 16), ".,\n");
  return numbers.size() < 2 ? "of an unknown version" : numbers[0] + '.' + numbers[1];
}

}  // namespace

void warn_of_unknown_libm(const Target& target) {
  const Strings known = split(target.known_libm_versions);
  const Toolchain gcc{&target};
  if (known.empty() || !gcc.is_installed()) return;
  const std::string version = glibc_version(gcc.glibc());
  if (has(known, version)) return;
  report(fmt::format(
      "warning: {} has glibc {}, and Bobbin knows where libm looks for CPU features only in {}; "
      "the last bits of sin, exp and the like may differ",
      target.name, version, join(known, ", ")));
}

}  // namespace bobbin::toolchain
