#include "toolchain/check/checked_build.h"

#include <unistd.h>

#include "toolchain/driver/installation.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

// The runtime needs the symbol table, and must come before libstdc++ in the scope. With -pipe, gcc
// would not run the assembler through our wrapper.
bool gets_in_the_way(const std::string& word) {
  return has({"-s", "-Wl,-s", "-Wl,--strip-all", "-pipe", "-static", "-static-pie",
              "-static-libstdc++", "-static-libgcc", "-lstdc++"},
             word);
}

// gcc splits this at commas. Our own process stays alive while the compiler runs.
std::string wrapper() {
  const std::string command = prefix() / "bin/bobbin";
  return (command.contains(",") ? fmt::format("/proc/{}/exe", getpid()) : command) + ",check-step";
}

}  // namespace

Strings with_checks(Toolchain& toolchain, const Strings& arguments) {
  if (toolchain.compiler != Compiler::kGcc) fail("checking needs gcc; leave out --compiler");
  const fs::path folder = require_runtime(*toolchain.target) / kCheckFolder;
  toolchain.runtime = folder;

  Strings checked;
  for (const CompilerArgument& argument : classify(arguments)) {
    const std::string& word = argument.words.front();
    if (word.starts_with("-fsanitize=") && (word.contains("address") || word.contains("thread"))) {
      fail("{} cannot be combined with Bobbin's checks", word);
    }
    if (!argument.forced_language.empty()) {
      checked += {"-x", argument.forced_language, word, "-x", "none"};
    } else if (!gets_in_the_way(word)) {
      checked += argument.words;
    }
  }
  for (const std::string& line : lines_of(read_file(folder / "flags"))) {
    if (!line.starts_with('#')) checked += split(line);
  }
  checked += {"-isystem", folder / "include", "-wrapper", wrapper()};
  if (link_mode(arguments) == LinkMode::kNone) {
    std::erase_if(checked, [](const std::string& word) { return word.starts_with("-Wl,"); });
    return checked;
  }
  checked.emplace_back("-Wl,--push-state,--no-as-needed,-l:libbobbin.so,--pop-state");
  if (has(arguments, "-lstdc++")) checked.emplace_back("-lstdc++");
  return checked;
}

}  // namespace bobbin::toolchain
