#include "toolchain/suite/builder.h"

#include <algorithm>

#include "toolchain/check/checked_build.h"
#include "toolchain/driver/missing_functions.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

// In a scenario's flags, this stands for whatever selects descriptors on the target.
constexpr std::string_view kDescriptorFlag = "-mtls-dialect=gnu2";

// The files that a make rule from -MD depends on.
Strings prerequisites(std::string_view rule) {
  rule.remove_prefix(rule.find(':') + 1);
  const std::string text = replace_all(replace_all(rule, "\\\n", " "), "\\ ", "\1");
  Strings files = split(text);
  for (std::string& file : files) {
    file = replace_all(replace_all(replace_all(file, "\1", " "), "\\#", "#"), "$$", "$");
  }
  return files;
}

std::string messages_of(const Outcome& outcome) {
  return outcome.err.empty() ? "the compiler ended with " + outcome.ending() : outcome.err;
}

}  // namespace

// Tools run in the scenario's folder and get relative names, so that what they make does not depend
// on where the scenario is.
class Builder::Job {
 public:
  Job(Builder& builder, const Scenario& scenario, const Target& target, const Cell& cell,
      Runtime runtime, const fs::path& folder)
      : builder_(builder),
        cache_(builder.cache_),
        facts_(builder.facts_),
        scenario_(scenario),
        cell_(cell),
        runtime_(runtime),
        folder_(folder),
        toolchain_{&target, find_compiler(cell[kCompilerAxis])} {}

  void run() {
    if (!toolchain_.is_installed()) throw BuildFailure(cell_[kCompilerAxis] + " is not installed");
    if (scenario_.needs_descriptors) dialect_flags(true);
    fs::create_directories(folder_);
    // Libraries are copied, because a scenario may damage its own on purpose.
    for (const Source& library : scenario_.libraries) {
      const fs::path file = link({library}, true);
      fs::copy_file(file, folder_ / (library.stem() + ".so"));
      for (int copy = 0; copy < library.copies; ++copy) {
        fs::copy_file(file, folder_ / fmt::format("{}{}.so", library.stem(), copy));
      }
    }
    // A copy could not be executed while a child that another thread is starting has it open.
    fs::create_hard_link(link(scenario_.program, false), folder_ / "main");
  }

 private:
  Strings dialect_flags(bool descriptors) const {
    if (const auto& flags = facts_.dialect_flags(toolchain_, descriptors, cache_.scratch()))
      return *flags;
    throw BuildFailure(fmt::format("{} has {} TLS descriptors on {}", cell_[kCompilerAxis],
                                   descriptors ? "no" : "only", toolchain_.target->name));
  }

  Strings own_flags(const Source& source) const {
    Strings flags;
    for (const std::string& flag : source.flags) {
      flags += flag != kDescriptorFlag
                   ? Strings{flag}
                   : facts_.dialect_flags(toolchain_, true, cache_.scratch()).value_or(Strings());
    }
    return flags;
  }

  // Without -fPIC, the compiler would put a faster model in place of the one asked for.
  Strings model_flags() const {
    const std::string& model = cell_[kModelAxis];
    if (model == "default") return {};
    if (model == "descriptors") return Strings{"-fPIC"} + dialect_flags(true);
    const Strings flags{"-fPIC", "-ftls-model=" + model};
    return model.ends_with("-dynamic") ? flags + dialect_flags(false) : flags;
  }

  bool is_checked() const { return builder_.check_ && runtime_ == Runtime::kBobbin; }
  Strings for_runtime(const Strings& arguments) {
    return is_checked() ? with_checks(toolchain_, arguments) : arguments;
  }

  // A checked build runs a part of this very command between the compiler and the assembler.
  std::string tools_hash() const {
    return facts_.fingerprint(toolchain_) +
           (is_checked() ? facts_.file_hash("/proc/self/exe") : "");
  }

  Strings compile_command(const Source& source, bool shared) {
    const std::string_view position = shared                                 ? "-fPIC"
                                      : cell_[kLinkAxis].ends_with("no-pie") ? "-fno-pie"
                                                                             : "-fPIE";
    const Strings common{source.language == Language::kC ? "-std=gnu11" : "-std=c++20",
                         '-' + cell_[kOptAxis],
                         "-pthread",
                         "-pipe",
                         "-I..",
                         std::string(position)};
    // gcc would not know main.Cpp for a source.
    const Strings input = source.language == Language::kC ? Strings{"-c", source.file}
                                                          : Strings{"-c", "-xc++", source.file};
    return toolchain_.command(source.language) +
           for_runtime(common + model_flags() + own_flags(source) + input);
  }

  // Which headers a source includes is known only once it has been compiled. So the cache keeps
  // that list under the hash of the command and the source, and the object under a hash that
  // covers the listed files too.
  fs::path compile(const Source& source, bool shared) {
    const Strings command = compile_command(source, shared);
    const std::string list_key =
        hash_of(command + Strings{tools_hash(), facts_.file_hash(scenario_.folder / source.file)});
    const auto object_key = [&](const fs::path& list) {
      Strings facts{list_key};
      for (const std::string& file : prerequisites(read_file(list))) {
        facts.push_back(facts_.file_hash(scenario_.folder / file));
      }
      return hash_of(facts);
    };
    return obtain(list_key + scenario_.name, [&]() -> Product {
      if (const auto list = cache_.find(list_key)) {
        if (const auto object = cache_.find(object_key(*list))) return {*object};
      }
      const fs::path object = folder_ / "object";
      const fs::path list = folder_ / "headers";
      const Outcome outcome = tool(command + Strings{"-o", object, "-MD", "-MT", "x", "-MF", list});
      if (!outcome.succeeded()) return {.failure = messages_of(outcome)};
      ++builder_.compiled_;
      const fs::path kept = cache_.keep(object_key(list), object);
      cache_.keep(list_key, list);
      return {kept};
    });
  }

  Strings linker_flags() const {
    const std::string& linker = cell_[kLinkerAxis];
    if (linker == "bfd") return {"-fuse-ld=bfd"};
    const auto path = find_program("ld." + linker);
    if (!path) throw BuildFailure(linker + " is not installed");
    // A cross gcc does not look for it in PATH.
    return {"-fuse-ld=" + linker, "-B", path->parent_path()};
  }

  Strings library_flags(const Source& library) const {
    Strings flags{"-shared"};
    // Copies must be different libraries, so they cannot share a name.
    if (library.copies == 0) flags += {"-Xlinker", "-soname=" + library.stem() + ".so"};
    const std::string versions = library.stem() + ".map";
    if (fs::exists(scenario_.folder / versions))
      flags += {"-Xlinker", "--version-script=" + versions};
    return flags;
  }

  Strings link_arguments(const std::vector<Source>& sources, bool shared) {
    Strings arguments = linker_flags() + Strings{"-pthread"};
    // Copying the runtime's debug information is much of a static link's work.
    if (!has(sources.front().flags, "-g")) arguments.emplace_back("-Wl,--strip-debug");
    arguments += shared ? library_flags(sources.front()) : Strings{'-' + cell_[kLinkAxis]};
    for (const Source& source : sources) arguments.push_back(compile(source, shared));
    for (const Source& source : sources) {
      arguments += own_flags(source);
      for (const std::string& library : source.links) {
        arguments += {"-Wl,-rpath,$ORIGIN,--push-state,--no-as-needed", "-l:" + library + ".so",
                      "-Wl,--pop-state"};
      }
    }
    return arguments + Strings{"-lm"};
  }

  fs::path link(const std::vector<Source>& sources, bool shared) {
    const bool is_c = std::all_of(sources.begin(), sources.end(), [](const Source& source) {
      return source.language == Language::kC;
    });
    const Language language = is_c ? Language::kC : Language::kCxx;
    Strings arguments = for_runtime(link_arguments(sources, shared));
    // The folder's hash covers linker scripts that the flags may name.
    Strings facts =
        arguments + linked_ + Strings{tools_hash(), facts_.folder_hash(scenario_.folder)};
    if (runtime_ == Runtime::kBobbin) {
      facts += {toolchain_.runtime_folder(), facts_.folder_hash(toolchain_.runtime_folder())};
    }
    const std::string key = hash_of(facts);
    linked_.push_back(key);
    return obtain(key, [&]() -> Product {
      if (const auto file = cache_.find(key)) return {*file};
      arguments += {"-L", folder_, "-o", folder_ / "linked"};
      const Outcome outcome =
          runtime_ == Runtime::kGlibc
              ? tool(toolchain_.command(language) + arguments)
              : link_with_bobbin(toolchain_, language, arguments,
                                 [&](const Strings& command) { return tool(command); });
      if (!outcome.succeeded()) return {.failure = messages_of(outcome)};
      return {cache_.keep(key, folder_ / "linked")};
    });
  }

  Outcome tool(const Strings& command) const {
    return run_tool(command, cache_.scratch(), scenario_.folder);
  }

  template <class Make>
  fs::path obtain(const std::string& key, Make make) {
    const Product& product = builder_.products_.get(key, make);
    if (product.file.empty()) throw BuildFailure(product.failure);
    return product.file;
  }

  Builder& builder_;
  const Cache& cache_;
  ToolchainFacts& facts_;
  const Scenario& scenario_;
  const Cell& cell_;
  Runtime runtime_;
  const fs::path& folder_;
  Toolchain toolchain_;
  Strings linked_;  // the keys of the libraries so far
};

void Builder::build(const Scenario& scenario, const Target& target, const Cell& cell,
                    Runtime runtime, const fs::path& folder) {
  Job(*this, scenario, target, cell, runtime, folder).run();
}

}  // namespace bobbin::toolchain
