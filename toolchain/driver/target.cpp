#include "toolchain/driver/target.h"

#include <link.h>

#include <algorithm>

#include "toolchain/support/error.h"

// The linker's name for this program's own ELF header.
extern "C" const ElfW(Ehdr) __ehdr_start;

namespace bobbin::toolchain {
namespace {

Strings target_names() {
  Strings names;
  for (const Target& target : arch::kTargets) names.emplace_back(target.name);
  return names;
}

// Triples come with and without a vendor: aarch64-unknown-linux-gnu is aarch64-linux-gnu.
bool is_called(const Target& target, const std::string& name) {
  const std::size_t system = name.find("-linux");
  const std::string processor = system == std::string::npos ? name : name.substr(0, name.find('-'));
  const std::string_view triple = target.triple;
  if (system != std::string::npos && !triple.ends_with(name.substr(system))) return false;
  return processor == target.name || has(split(target.aliases), processor) ||
         triple.starts_with(processor + "-linux");
}

}  // namespace

const Target* target_of_elf(const unsigned char* identification, unsigned machine) {
  for (const Target& target : arch::kTargets) {
    if (machine == target.machine &&
        (identification[EI_CLASS] == ELFCLASS64) == (target.bits == 64) &&
        (identification[EI_DATA] == ELFDATA2MSB) == target.big_endian) {
      return &target;
    }
  }
  return nullptr;
}

const Target& host_target() {
  const Target* host = target_of_elf(__ehdr_start.e_ident, __ehdr_start.e_machine);
  if (host == nullptr) fail("this machine is not one of Bobbin's targets");
  return *host;
}

bool is_host(const Target& target) { return target.name == host_target().name; }

const Target& find_target(std::string_view name) {
  if (name.empty()) return host_target();
  for (const Target& target : arch::kTargets) {
    if (is_called(target, lower_case(trim(name)))) return target;
  }
  fail("unknown target '{}'; the targets are {}", printable(name), join(target_names(), ", "));
}

Targets find_targets(std::string_view names) {
  Strings wanted;
  for (const std::string& name : split(names, ",")) {
    wanted += lower_case(name) == "all" ? Strings{""} + target_names() : Strings{name};
  }
  if (wanted.empty()) wanted = {""};
  Targets targets;
  for (const std::string& name : wanted) {
    const Target* target = &find_target(name);
    if (std::count(targets.begin(), targets.end(), target) == 0) targets.push_back(target);
  }
  return targets;
}

void declare_arch(Options& options, std::string& name, bool several) {
  options.value("--arch", "TARGET", &name,
                fmt::format("One of {}{} (default: this machine)", join(target_names(), ", "),
                            several ? "; several with commas, or all" : ""),
                several ? target_names() + Strings{"all"} : target_names());
}

fs::path sysroot(const Target& target) {
  return is_host(target) ? "/" : fs::path("/usr") / target.triple;
}

std::string compiler_package(const Target& target) {
  return is_host(target) ? "g++" : "g++-" + replace_all(target.triple, "_", "-");
}

fs::path require_emulator(const Target& target) {
  const auto path = find_program(std::string(target.emulator));
  if (!path) {
    fail("{} programs need {}, which was not found; install the package qemu-user", target.name,
         target.emulator);
  }
  return *path;
}

}  // namespace bobbin::toolchain
