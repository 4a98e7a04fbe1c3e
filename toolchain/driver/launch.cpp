#include "toolchain/driver/launch.h"

#include "toolchain/driver/elf_file.h"
#include "toolchain/driver/installation.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

constexpr std::string_view kLoader = "libbobbin.so";

void check_runnable(const ElfFile& elf, Runtime runtime, const std::string& name) {
  if (elf.kind() == ElfKind::kLibrary) fail("{}: is a shared library, not a program", name);
  if (elf.kind() == ElfKind::kObject) fail("{}: is an object file; link it first", name);
  const bool is_static = elf.kind() == ElfKind::kStaticProgram;
  if (runtime == Runtime::kBobbin && is_static && elf.has_glibc_start()) {
    fail(
        "{}: has glibc linked into it, so it cannot run on Bobbin; link it without -static, "
        "or with 'bobbin cc -static'",
        name);
  }
  if (runtime == Runtime::kGlibc &&
      (is_static ? !elf.has_glibc_start() : elf.interpreter().ends_with(kLoader))) {
    fail("{}: was not linked against glibc; give its sources, or a program built by plain gcc",
         name);
  }
}

// Their libraries reach into glibc's internals, and would crash before main.
void refuse_sanitizers(const ElfFile& elf, const std::string& name) {
  for (const DynamicSymbol& symbol : elf.dynamic_symbols()) {
    if (symbol.defined || !has({"__asan_init", "__lsan_init", "__tsan_init"}, symbol.name))
      continue;
    fail(
        "{}: the address, leak and thread sanitizers work only on glibc; build it without "
        "-fsanitize, or see 'bobbin check --help'",
        fs::path(name).filename().string());
  }
}

// A path that no one will look for in PATH, or take for an option.
std::string explicit_path(const fs::path& path) {
  const bool bare = !path.has_parent_path() || path.native().starts_with('-');
  return bare ? "." / path : path;
}

Invocation under_emulator(const Target& target, Invocation guest) {
  if (is_host(target)) return guest;
  Strings emulator{require_emulator(target)};
  if (!guest.name.empty()) emulator += {"-0", guest.name};
  Strings settings{"QEMU_LD_PREFIX=" + sysroot(target).string()};
  // GLib's own allocator is not safe across fork, and now and then leaves QEMU's child locked.
  if (environment("G_SLICE").empty()) {
    settings.emplace_back("G_SLICE=always-malloc");
    emulator += {"-U", "G_SLICE"};
  }
  for (const std::string& setting : guest.environment) {
    // QEMU is itself a dynamic program, and must not obey what is meant for the guest's loader.
    if (setting.starts_with("LD_")) {
      emulator += {"-E", setting};
    } else {
      settings.push_back(setting);
    }
  }
  return {emulator + guest.arguments, settings, guest.folder};
}

// Puts `more` in a variable that holds a list with colons, before or after what it holds already.
void extend_list(Strings& settings, const std::string& name, const std::string& more, bool first) {
  std::string old = environment(name.c_str());
  for (const std::string& setting : settings) {
    if (setting.starts_with(name + '=')) old = setting.substr(name.size() + 1);
  }
  const std::string list = old.empty() ? more : first ? more + ':' + old : old + ':' + more;
  settings.push_back(name + '=' + list);
}

// A runtime's folder may hold variants of it, such as check/. A program that was linked against one
// gets that variant of this installation.
fs::path runtime_for(const ElfFile& elf) {
  const fs::path linked = fs::path(elf.interpreter()).parent_path();
  const fs::path usual = require_runtime(elf.target());
  const bool is_variant =
      elf.interpreter().ends_with(kLoader) && linked.parent_path().filename() == usual.filename();
  return is_variant ? usual / linked.filename() : usual;
}

Strings loader_command(const ElfFile& elf, const Launch& launch) {
  const Target& target = elf.target();
  Strings command{(launch.runtime.empty() ? runtime_for(elf) : launch.runtime) / kLoader};
  if (!launch.name.empty()) command += {"--argv0", launch.name};
  for (const std::string& library : launch.preload) command += {"--preload", library};
  if (!is_host(target)) command += {"--emulator", require_emulator(target)};
  return command;
}

}  // namespace

std::string_view name_of(Runtime runtime) {
  return runtime == Runtime::kGlibc ? "glibc" : "Bobbin";
}

Invocation on_runtime(Runtime runtime, const Launch& launch) {
  const ElfFile elf(launch.folder / launch.program);
  check_runnable(elf, runtime, launch.program);
  const Target& target = elf.target();
  const Strings program = Strings{explicit_path(launch.program)} + launch.arguments;
  Invocation invocation{program, launch.environment, launch.folder, launch.name};

  if (elf.kind() == ElfKind::kDynamicProgram && runtime == Runtime::kBobbin) {
    refuse_sanitizers(elf, launch.program);
    invocation.arguments = loader_command(elf, launch) + Strings{"--"} + program;
    invocation.name.clear();
    return under_emulator(target, invocation);
  }
  // QEMU would exit without a word.
  if (access((launch.folder / launch.program).c_str(), X_OK) != 0) {
    fail("{}: is not executable; 'chmod +x' makes it so", launch.program.string());
  }
  if (elf.kind() == ElfKind::kDynamicProgram) {
    if (!launch.preload.empty()) {
      extend_list(invocation.environment, "LD_PRELOAD", join(launch.preload, ":"), true);
    }
    // Otherwise the host's ld.so.cache may pair the target's loader with another libc.so.6.
    if (!is_host(target)) {
      extend_list(invocation.environment, "LD_LIBRARY_PATH", sysroot(target) / "lib", false);
    }
  }
  return under_emulator(target, invocation);
}

Invocation missing_imports(const fs::path& program) {
  const ElfFile elf(program);
  if (elf.kind() != ElfKind::kLibrary) check_runnable(elf, Runtime::kBobbin, program);
  const Strings query{"--missing", "--", explicit_path(program)};
  return under_emulator(elf.target(), {loader_command(elf, {program}) + query});
}

}  // namespace bobbin::toolchain
