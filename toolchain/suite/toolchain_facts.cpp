#include "toolchain/suite/toolchain_facts.h"

#include <fmt/core.h>
#include <sys/stat.h>

#include "toolchain/suite/cache.h"

namespace bobbin::toolchain {
namespace {

constexpr std::string_view kVariables =
    "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH COMPILER_PATH GCC_EXEC_PREFIX "
    "LD_RUN_PATH";
constexpr std::string_view kParts =
    "cc1 cc1plus as ld ld.bfd ld.lld ld.mold crt1.o libc.a libc.so.6 libc_nonshared.a libm.a "
    "libm.so.6 libgcc.a libgcc_eh.a libgcc_s.so.1 libstdc++.a libstdc++.so";

// These files are too large to hash at each run, and change only when a package does.
std::string stamp(const fs::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0) return "";
  return fmt::format("{} {} {}.{}", file.string(), status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

std::string name_of(const Toolchain& toolchain) {
  return fmt::format("{} {}", toolchain.target->name, name_of(toolchain.compiler));
}

}  // namespace

const std::string& ToolchainFacts::fingerprint(const Toolchain& toolchain) {
  return fingerprints_.get(name_of(toolchain), [&] {
    const Strings compiler = toolchain.command(Language::kCxx);
    const std::string folders = capture({compiler + Strings{"-print-search-dirs"}}).out;
    Strings facts{name_of(toolchain), folders, stamp(compiler.front()),
                  stamp(toolchain.command(Language::kC).front())};
    for (const std::string& variable : split(kVariables))
      facts.push_back(environment(variable.c_str()));
    for (const std::string& part : split(kParts)) {
      facts.push_back(stamp(find_program(part).value_or("")));
      for (const std::string& folder : split(folders, ":=\n")) {
        if (folder.starts_with('/')) facts.push_back(stamp(fs::path(folder) / part));
      }
    }
    return hash_of(facts);
  });
}

const std::string& ToolchainFacts::file_hash(const fs::path& file) {
  return hashes_.get(file, [&] { return fs::exists(file) ? hash_of({read_file(file)}) : "gone"; });
}

const std::string& ToolchainFacts::folder_hash(const fs::path& folder) {
  return hashes_.get(folder, [&] {
    Strings facts;
    for (const fs::path& file : list_folder(folder)) {
      if (fs::is_regular_file(file)) facts += {file.filename(), file_hash(file)};
    }
    return hash_of(facts);
  });
}

// Compilers differ in their default and in whether they take the flag, so we look at their code.
const std::optional<Strings>& ToolchainFacts::dialect_flags(const Toolchain& toolchain,
                                                            bool descriptors,
                                                            const fs::path& scratch) {
  const std::string question = fmt::format("{} {}", name_of(toolchain), descriptors);
  return dialects_.get(question, [&]() -> std::optional<Strings> {
    const Target& target = *toolchain.target;
    if (target.descriptor_dialect.empty())
      return descriptors ? std::nullopt : std::optional(Strings());
    const fs::path probe = scratch / (hash_of({question}) + ".c");
    write_file(probe, "extern __thread int x;\nint get(void) { return x; }\n");
    const Strings compile = toolchain.command(Language::kC) + Strings{"-fPIC", "-S", "-o-", probe};
    const std::string flag = fmt::format(
        "-mtls-dialect={}", descriptors ? target.descriptor_dialect : target.traditional_dialect);
    for (const Strings& flags : {Strings{flag}, Strings()}) {
      const Outcome outcome = run_tool(compile + flags, scratch);
      if (outcome.succeeded() && lower_case(outcome.out).contains("tlsdesc") == descriptors)
        return flags;
    }
    return std::nullopt;
  });
}

}  // namespace bobbin::toolchain
