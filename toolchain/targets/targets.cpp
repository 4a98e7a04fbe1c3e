// bobbin targets: what each target is like, and what it still needs on this machine.

#include "toolchain/cli/command.h"
#include "toolchain/driver/elf_file.h"
#include "toolchain/driver/installation.h"
#include "toolchain/driver/toolchain.h"
#include "toolchain/support/error.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain {
namespace {

Strings missing_packages(const Target& target) {
  Strings packages;
  if (!Toolchain{&target}.is_installed()) packages.push_back(compiler_package(target));
  if (!is_host(target) && !find_program(std::string(target.emulator)))
    packages.emplace_back("qemu-user");
  return packages;
}

std::string readiness(const Target& target) {
  Strings steps;
  if (const Strings packages = missing_packages(target); !packages.empty()) {
    steps.push_back("install " + join(packages, " "));
  }
  if (!has_runtime(target)) steps.emplace_back("build Bobbin again for its runtime");
  if (!steps.empty()) return paint(Style::kYellow, join(steps, ", then "));
  return paint(Style::kGreen, is_host(target) ? "ready (native)" : "ready (QEMU)");
}

class ListTargets : public Command {
  void declare(Options& options) override {
    options.flag("--aliases", aliases_, "List the other names that --arch takes instead");
    options.flag("--packages", packages_, "List each target's missing packages instead");
  }

  int run(const Arguments& arguments) override {
    Strings names;
    for (const std::string& word : arguments.operands) {
      names.emplace_back(ElfFile::looks_like_one(word) ? ElfFile(word).target().name : word);
    }
    const Targets targets = find_targets(names.empty() ? "all" : join(names, ","));
    if (aliases_ || packages_) {
      for (const Target* target : targets) {
        const Strings words =
            packages_ ? missing_packages(*target) : split(target->aliases) + split(target->triple);
        fmt::print("{}\n", trim(fmt::format("{:9}{}", target->name, join(words, " "))));
      }
      return 0;
    }
    constexpr std::string_view kRow = "{:9}{:6}{:8}{:13}{:18}{:13}{}";
    fmt::print("{}\n",
               paint(Style::kBold, fmt::format(kRow, "target", "bits", "endian", "TLS variant",
                                               "thread pointer", "descriptors", "state")));
    for (const Target* target : targets) {
      fmt::print("{}\n", fmt::format(kRow, target->name, std::to_string(target->bits),
                                     target->big_endian ? "big" : "little",
                                     target->tls.variant == arch::Variant::kAboveTp ? "I" : "II",
                                     target->thread_pointer,
                                     target->descriptor_dialect.empty() ? "no" : "yes",
                                     readiness(*target)));
    }
    return 0;
  }

  bool aliases_ = false;
  bool packages_ = false;
};

const Registration<ListTargets> kTargetsCommand({
    .name = "targets",
    .summary = "List the targets, and whether each is ready to use",
    .usage = "[TARGET | ELF-FILE]...",
    .details = "In TLS variant I the blocks follow the thread control block; in variant II they "
               "come before it. The packages named are Debian's.",
    .examples = "bobbin targets\n"
                "bobbin targets --aliases",
});

}  // namespace
}  // namespace bobbin::toolchain
