#include "toolchain/driver/report_file.h"

#include "toolchain/driver/compiler_arguments.h"
#include "toolchain/driver/elf_file.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {

void start_report(std::string_view option, const fs::path& path) {
  if (path.empty()) return;
  if (language_of(path) || is_header(path) || ElfFile::looks_like_one(path)) {
    fail("{} takes the name of a file to write, and will not overwrite the code in {}", option,
         path.string());
  }
  write_file(path, "");
}

}  // namespace bobbin::toolchain
