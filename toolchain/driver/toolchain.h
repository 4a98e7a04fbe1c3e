// A compiler for a target, and the few flags that make it link against Bobbin.
//
// Bobbin has no headers, so compiling is the same for both runtimes. For linking, -B and -L put the
// runtime's folder ahead of glibc's: there the compiler finds our start files, and the linker finds
// scripts that answer -lc, -lpthread, -ldl and -lrt.
#pragma once

#include <string>

#include "toolchain/driver/compiler_arguments.h"
#include "toolchain/driver/target.h"
#include "toolchain/support/process.h"

namespace bobbin::toolchain {

enum class Compiler { kGcc, kClang };

// "gcc" or "clang". An empty name means $BOBBIN_COMPILER, or else gcc.
Compiler find_compiler(std::string_view name);
std::string_view name_of(Compiler compiler);

struct Toolchain {
  const Target* target = &host_target();
  Compiler compiler = Compiler::kGcc;
  fs::path runtime{};          // the runtime's folder, if not the target's usual one
  bool allow_missing = false;  // see missing_functions.h

  bool is_installed() const;
  // The compiler's path and its target flag, or an Error that names the package to install.
  Strings command(Language language) const;
  // What goes before `arguments` so that they link against Bobbin.
  Strings bobbin_flags(const Strings& arguments) const;
  fs::path runtime_folder() const;
  // The target's libc.so.6.
  fs::path glibc() const;
};

// Throws an Error that says what to install, unless programs for the target can be built and run.
void require_ready(const Target& target);

// The options that choose a toolchain: --arch, --compiler and --allow-missing.
struct ToolchainOptions {
  std::string arch;
  std::string compiler;
  bool allow_missing = false;

  void declare(Options& options, bool several_targets = false);
  Toolchain for_target(const Target& target) const;
  Toolchain chosen() const { return for_target(find_target(arch)); }
};

// Runs a compiler or linker and collects its messages. Its own temporary files go to `scratch`,
// because it cannot remove them if we kill it.
Outcome run_tool(const Strings& command, const fs::path& scratch, const fs::path& folder = {});

}  // namespace bobbin::toolchain
