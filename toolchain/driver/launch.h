// The command that runs a program on glibc or on Bobbin, under QEMU if it is for another machine.
//
// A dynamic program runs on Bobbin by being handed to libbobbin.so. Its own PT_INTERP is never
// used, so this works for programs built by plain gcc, and after an installation has moved.
#pragma once

#include <array>

#include "toolchain/driver/target.h"
#include "toolchain/support/process.h"

namespace bobbin::toolchain {

enum class Runtime { kGlibc, kBobbin };
inline constexpr std::array kRuntimes{Runtime::kGlibc, Runtime::kBobbin};

// "glibc" or "Bobbin".
std::string_view name_of(Runtime runtime);

struct Launch {
  fs::path program;  // relative to `folder`, if that is given
  Strings arguments{};
  Strings environment{};  // NAME=VALUE, for the program
  Strings preload{};      // libraries to load first; a static program ignores them
  fs::path folder{};      // the working folder
  std::string name{};     // argv[0], if not `program`
  fs::path runtime{};     // Bobbin's folder, if not the target's usual one
};

// Reads the target from the program's ELF header. Throws an Error if the file is no program, or
// cannot run on that runtime.
Invocation on_runtime(Runtime runtime, const Launch& launch);

// The command that lists a dynamic program's imports that Bobbin lacks.
Invocation missing_imports(const fs::path& program);

}  // namespace bobbin::toolchain
