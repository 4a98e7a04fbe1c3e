#include "toolchain/driver/build.h"

#include <algorithm>

#include "toolchain/driver/elf_file.h"
#include "toolchain/driver/missing_functions.h"
#include "toolchain/support/error.h"
#include "toolchain/support/parallel.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

using CompilerArguments = std::vector<CompilerArgument>;

// The same flags serve for compiling and linking, and clang would remark on each that is idle.
Strings message_flags(const Toolchain& toolchain) {
  Strings flags;
  if (toolchain.compiler == Compiler::kClang) flags.emplace_back("-Qunused-arguments");
  if (wants_colour(stderr)) flags.emplace_back("-fdiagnostics-color=always");
  return flags;
}

void check(const Outcome& outcome, std::string_view failure) {
  if (!outcome.succeeded()) fail("{}:\n{}", failure, trim(outcome.out + outcome.err));
  if (outcome.err.empty()) return;
  show_progress("");
  std::fputs(outcome.err.c_str(), stderr);
}

// With C and C++ sources together, a -std applies to its own language only.
Strings flags_for(Language language, const CompilerArguments& arguments) {
  Strings flags;
  for (const CompilerArgument& argument : arguments) {
    const std::string& word = argument.words.front();
    const bool foreign =
        word.starts_with("-std=") && word.contains("++") != (language == Language::kCxx);
    if (!argument.is_file && !foreign) flags += argument.words;
  }
  return flags;
}

// A linker would take any other file for a script, and complain of its syntax.
void check_input(const CompilerArgument& file) {
  const fs::path path = file.words.front();
  if (path == "-") fail("a source cannot come from standard input, which is for the program");
  open_file(path);
  if (file.language || path.extension() == ".a" || path.extension() == ".so") return;
  const ElfKind kind = ElfFile::looks_like_one(path) ? ElfFile(path).kind() : ElfKind::kObject;
  if (kind == ElfKind::kDynamicProgram || kind == ElfKind::kStaticProgram) {
    fail("{}: is a program, so it must be the only file; its arguments go after --", path.string());
  }
  if (!ElfFile::looks_like_one(path)) {
    fail(
        "{}: is not a program, an object file or a source (.c, .cpp, .cc, .cxx); for a source "
        "with another ending, put '-x c' or '-x c++' before it",
        path.string());
  }
}

}  // namespace

Objects::Objects(Toolchain toolchain, const Strings& arguments, fs::path folder)
    : toolchain_(std::move(toolchain)), folder_(std::move(folder)) {
  const CompilerArguments classified = classify(arguments);
  std::vector<std::pair<const CompilerArgument*, std::string>> sources;  // with their objects
  for (const CompilerArgument& argument : classified) {
    const std::string& word = argument.words.front();
    if (argument.is_file) {
      if (!argument.language && is_header(word)) continue;  // as in "compare *.cpp *.h"
      check_input(argument);
      if (name_.empty()) name_ = fs::path(word).stem();
      // An object file or a library may hold C++.
      if (argument.language != Language::kC) language_ = Language::kCxx;
    } else if (word.starts_with("-o")) {
      fail("-o has no use here: the programs are temporary ('bobbin cc' builds one to keep)");
    }
    if (argument.language) {
      link_arguments_.push_back(folder_ / fmt::format("{}.o", sources.size()));
      sources.emplace_back(&argument, link_arguments_.back());
    } else {
      link_arguments_ += argument.words;
    }
  }
  if (name_.empty()) fail("no input file; name a C or C++ source");
  const LinkMode mode = link_mode(arguments);
  if (mode == LinkMode::kNone || mode == LinkMode::kShared) {
    fail("these flags would not make a program; leave out -c, -S, -E and -shared");
  }
  // On riscv64, -pthread also brings the library for small atomics.
  link_arguments_ += {"-pthread", "-lm"};

  fs::create_directories(folder_);
  parallel_for(sources.size(), [&](std::size_t index) {
    const auto& [source, object] = sources[index];
    Strings command = toolchain_.command(*source->language) + message_flags(toolchain_) +
                      flags_for(*source->language, classified);
    if (!source->forced_language.empty()) command += {"-x", source->forced_language};
    command += {"-c", source->words.front(), "-o", object};
    check(run_tool(command, folder_), source->words.front() + " does not compile");
  });
}

fs::path Objects::link(Runtime runtime, const Strings& more_flags) const {
  fs::path program = folder_ / lower_case(name_of(runtime)) / name_;
  fs::create_directories(program.parent_path());
  const Strings arguments =
      message_flags(toolchain_) + link_arguments_ + more_flags + Strings{"-o", program};
  const auto run = [&](const Strings& command) { return run_tool(command, folder_); };
  check(runtime == Runtime::kBobbin ? link_with_bobbin(toolchain_, language_, arguments, run)
                                    : run(toolchain_.command(language_) + arguments),
        fmt::format("{} does not link against {}", name_, name_of(runtime)));
  return program;
}

std::optional<fs::path> given_program(const Strings& arguments) {
  if (arguments.size() != 1 || !ElfFile::looks_like_one(arguments.front())) return std::nullopt;
  if (ElfFile(arguments.front()).kind() == ElfKind::kObject) return std::nullopt;
  return arguments.front();
}

}  // namespace bobbin::toolchain
