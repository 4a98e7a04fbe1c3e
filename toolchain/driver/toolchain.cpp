#include "toolchain/driver/toolchain.h"

#include "toolchain/driver/installation.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

std::string gcc_name(const Target& target, Language language) {
  const std::string name = language == Language::kC ? "gcc" : "g++";
  return is_host(target) ? name : fmt::format("{}-{}", target.triple, name);
}

std::string clang_name(Language language) { return language == Language::kC ? "clang" : "clang++"; }

std::string require_compiler(const std::string& name, std::string_view package) {
  const auto path = find_program(name);
  if (!path) fail("the compiler {} was not found; install the package {}", name, package);
  return *path;
}

}  // namespace

Compiler find_compiler(std::string_view name) {
  const std::string wanted = lower_case(name.empty() ? environment("BOBBIN_COMPILER") : name);
  if (wanted.empty() || wanted == "gcc" || wanted == "g++") return Compiler::kGcc;
  if (wanted == "clang" || wanted == "clang++") return Compiler::kClang;
  fail("unknown compiler '{}'; choose gcc or clang", printable(wanted));
}

std::string_view name_of(Compiler compiler) { return compiler == Compiler::kGcc ? "gcc" : "clang"; }

bool Toolchain::is_installed() const {
  return find_program(gcc_name(*target, Language::kCxx)) &&
         (compiler == Compiler::kGcc || find_program(clang_name(Language::kCxx)));
}

Strings Toolchain::command(Language language) const {
  // clang needs gcc too, for its libgcc and libstdc++.
  const std::string gcc = require_compiler(gcc_name(*target, language), compiler_package(*target));
  if (compiler == Compiler::kGcc) return {gcc};
  Strings clang{require_compiler(clang_name(language), "clang")};
  if (!is_host(*target)) clang.push_back(fmt::format("--target={}", target->triple));
  return clang;
}

fs::path Toolchain::runtime_folder() const {
  return runtime.empty() ? require_runtime(*target) : runtime;
}

Strings Toolchain::bobbin_flags(const Strings& arguments) const {
  const LinkMode mode = link_mode(arguments);
  if (mode == LinkMode::kNone) return {};
  const fs::path folder = runtime_folder();
  Strings flags{"-B", folder, "-L", folder};
  if (compiler == Compiler::kGcc) flags.push_back("-specs=" + (folder / "bobbin.specs").string());
  // The script adds to GNU ld's usual layout, so it is for links that have not asked for another.
  if (mode == LinkMode::kStatic && compiler == Compiler::kGcc && target->constant_got &&
      !steers_the_linker(arguments)) {
    flags += {"-T", folder / "constants.ld"};
  }
  // libstdc++.so imports functions that Bobbin lacks, and few programs ever call them.
  if (mode != LinkMode::kStatic) flags.emplace_back("-Wl,--allow-shlib-undefined");
  if (mode == LinkMode::kDynamic) {
    // A variant of the runtime has no stub.
    const bool stub = target->near_calls && runtime.empty();
    const fs::path interpreter = folder / (stub ? "near-libbobbin.so" : "libbobbin.so");
    flags += {"-Xlinker", "--dynamic-linker=" + interpreter.string()};
  }
  return flags;
}

fs::path Toolchain::glibc() const {
  const Strings gcc = Toolchain{target}.command(Language::kC);
  return trim(capture({gcc + Strings{"-print-file-name=libc.so.6"}}).out);
}

void require_ready(const Target& target) {
  Toolchain{&target}.command(Language::kCxx);
  if (!is_host(target)) require_emulator(target);
  require_runtime(target);
}

void ToolchainOptions::declare(Options& options, bool several_targets) {
  declare_arch(options, arch, several_targets);
  options.value("--compiler", "NAME", &compiler, "gcc or clang (default: $BOBBIN_COMPILER, or gcc)",
                {"gcc", "clang"});
  options.flag("--allow-missing", allow_missing,
               "Link even if the program refers to functions of glibc that Bobbin lacks; "
               "calling one stops it with a message");
}

Toolchain ToolchainOptions::for_target(const Target& target) const {
  return {.target = &target, .compiler = find_compiler(compiler), .allow_missing = allow_missing};
}

Outcome run_tool(const Strings& command, const fs::path& scratch, const fs::path& folder) {
  return capture({command, {"TMPDIR=" + scratch.string(), "LANGUAGE=en"}, folder});
}

}  // namespace bobbin::toolchain
