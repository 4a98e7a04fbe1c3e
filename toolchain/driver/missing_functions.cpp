#include "toolchain/driver/missing_functions.h"

#include <algorithm>
#include <cctype>

#include "toolchain/driver/elf_file.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

struct Lacking {
  Strings functions;
  Strings variables;
};

void sort_and_merge(Strings& names) {
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
}

Strings names_in_bobbin(const fs::path& runtime, LinkMode mode) {
  if (mode == LinkMode::kStatic) return archive_symbols(runtime / "libbobbin.a");
  Strings names;
  for (const DynamicSymbol& symbol : ElfFile(runtime / "libbobbin.so").dynamic_symbols()) {
    if (symbol.defined) names.push_back(symbol.name);
  }
  return names;
}

Lacking find_lacking(const Toolchain& toolchain, LinkMode mode, std::string_view messages) {
  const Strings undefined = undefined_names(messages);
  if (undefined.empty()) return {};
  // A name that Bobbin has can be undefined too, as under -nostdlib.
  const Strings ours = names_in_bobbin(toolchain.runtime_folder(), mode);
  Lacking lacking;
  for (const DynamicSymbol& symbol : ElfFile(toolchain.glibc()).dynamic_symbols()) {
    if (symbol.defined && has(undefined, symbol.name) && !has(ours, symbol.name)) {
      (symbol.function ? lacking.functions : lacking.variables).push_back(symbol.name);
    }
  }
  sort_and_merge(lacking.functions);
  sort_and_merge(lacking.variables);
  return lacking;
}

std::string explain(const Lacking& lacking, LinkMode mode) {
  const Strings names = lacking.functions + lacking.variables;
  if (names.empty()) return "";
  std::string text = fmt::format(
      "bobbin: the program needs {}, which glibc has and Bobbin lacks.\n", join(names, ", "));
  text += mode == LinkMode::kStatic && has(names, "dlopen")
              ? "A static program on Bobbin cannot load libraries; link it without -static.\n"
              : "Bobbin provides only the part of the C library that threads, TLS and libstdc++ "
                "stand on.\n";
  if (lacking.variables.empty()) {
    text += "With --allow-missing the program links, and stops only if it makes such a call.\n";
  }
  return text;
}

// Compiles the stubs and returns the arguments that add them to a link. They are hidden, so that
// they stand in for nothing outside the file being linked.
Strings make_stubs(const Toolchain& toolchain, const Strings& functions, const fs::path& folder) {
  std::string source = "_Noreturn void __bobbin_missing(const char* name);\n";
  for (const std::string& name : functions) {
    source += fmt::format(
        "__attribute__((visibility(\"hidden\"))) void stub_{0}(void) __asm__(\"{0}\");\n"
        "void stub_{0}(void) {{ __bobbin_missing(\"{0}\"); }}\n",
        name);
  }
  write_file(folder / "missing.c", source);
  const Strings compile{"-O", "-fPIC", "-c", folder / "missing.c", "-o", folder / "missing.o"};
  const Outcome outcome = run_tool(toolchain.command(Language::kC) + compile, folder);
  if (!outcome.succeeded()) fail("cannot compile the stubs for --allow-missing:\n{}", outcome.err);
  return {"-x", "none", folder / "missing.o"};
}

}  // namespace

Strings undefined_names(std::string_view messages) {
  Strings names;
  for (const std::string_view phrase : {"undefined reference to ", "undefined symbol: "}) {
    for (std::size_t at = 0; (at = messages.find(phrase, at)) != std::string_view::npos;) {
      at += phrase.size();
      if (at < messages.size() && (messages[at] == '`' || messages[at] == '\'')) ++at;
      const std::size_t end = std::min(messages.find_first_of("'@\n", at), messages.size());
      names.emplace_back(messages.substr(at, end - at));
    }
  }
  sort_and_merge(names);
  return names;
}

Outcome link_with_bobbin(const Toolchain& toolchain, Language language, const Strings& arguments,
                         const ToolRunner& run) {
  const Strings compiler = toolchain.command(language);
  const Strings link = compiler + toolchain.bobbin_flags(arguments) + arguments;
  const LinkMode mode = link_mode(arguments);
  // A shared library may have undefined names, so the linker must be asked to list them.
  const bool probe = toolchain.allow_missing && mode == LinkMode::kShared;
  const Strings strict = probe ? link + Strings{"-Wl,-z,defs"} : link;

  Outcome outcome = run(strict);
  if (outcome.succeeded()) return outcome;
  Lacking lacking = find_lacking(toolchain, mode, outcome.err);
  if (toolchain.allow_missing) {
    const TemporaryFolder folder;
    Strings stubbed;
    Strings stubs;
    // lld stops after twenty errors, so one round may not be enough.
    while (!lacking.functions.empty() && !has(stubbed, lacking.functions.front())) {
      stubbed += lacking.functions;
      stubs = make_stubs(toolchain, stubbed, folder.path());
      outcome = run(strict + stubs);
      lacking = find_lacking(toolchain, mode, outcome.err);
    }
    if (probe && !outcome.succeeded()) outcome = run(link + stubs);
  }
  if (!outcome.succeeded()) outcome.err += explain(lacking, mode);
  return outcome;
}

}  // namespace bobbin::toolchain
