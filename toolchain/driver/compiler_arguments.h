// Just enough understanding of a gcc or clang command line: which words are input files, and what
// kind of output it asks for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "toolchain/support/files.h"
#include "toolchain/support/text.h"

namespace bobbin::toolchain {

enum class Language { kC, kCxx };

enum class LinkMode { kNone, kStatic, kShared, kDynamic };

// By the file's ending. Nothing if it is no source.
std::optional<Language> language_of(const fs::path& file);
bool is_header(const fs::path& file);

// A file, or an option with its value.
struct CompilerArgument {
  Strings words;
  bool is_file = false;
  std::optional<Language> language{};  // set for a source file; assembly counts as C
  std::string forced_language{};       // the -x in force for a source file
};

// Reads response files (@file) too. -x options end up in the files that they apply to.
std::vector<CompilerArgument> classify(const Strings& arguments);

// kStatic includes static PIE. kNone: nothing is linked against a C library, as with -c or -r, or
// without any input.
LinkMode link_mode(const Strings& arguments);

// Whether they may choose the linker or give it orders, leave out the C library, or ask for a
// position-independent program.
bool steers_the_linker(const Strings& arguments);

}  // namespace bobbin::toolchain
