#include "toolchain/bench/contenders.h"

#include "toolchain/driver/missing_functions.h"
#include "toolchain/support/error.h"
#include "toolchain/support/parallel.h"
#include "toolchain/support/terminal.h"

namespace bobbin::toolchain::bench {
namespace {

Strings files_of(const Row& row) {
  Strings files{row.command.at(0)};
  for (const std::string& word : row.command) {
    if (word.starts_with("./")) files.push_back(word.substr(2));
  }
  return files;
}

Strings flags_for(const std::string& file, const Recipe& recipe) {
  // Each link puts the same code at other addresses. A short function that comes to straddle two
  // cache lines takes a sixth longer, whatever the runtime.
  Strings flags{"-O2", "-pthread", "-falign-functions=64"};
  if (file.ends_with(".so")) flags += {"-fPIC", "-shared"};
  const Target& host = host_target();
  const std::string_view dialect =
      recipe.dialect == "descriptors" ? host.descriptor_dialect : host.traditional_dialect;
  if (!recipe.dialect.empty() && !dialect.empty()) {
    flags.push_back(fmt::format("-mtls-dialect={}", dialect));
  }
  return flags + recipe.flags;
}

}  // namespace

Contenders::Contenders(const Plan& plan, fs::path folder)
    : plan_(plan), folder_(std::move(folder)) {
  std::set<std::pair<std::string, bool>> needed;  // a file, and whether it is for musl
  for (const Group& group : plan.groups) {
    for (const Row& row : group.rows) {
      for (const std::string& peer : row.peers) find_peer(peer);
      for (const std::string& file : files_of(row)) {
        needed.emplace(file, false);
        if (has(of(row), "musl") && !recipe_for(file).observer) needed.emplace(file, true);
      }
    }
  }
  for (const char* runtime : {"bobbin", "glibc", "musl"}) fs::create_directories(folder_ / runtime);
  const std::vector<std::pair<std::string, bool>> jobs(needed.begin(), needed.end());
  show_progress("building " + count_of(jobs.size(), "file"));
  parallel_for(jobs.size(), [&](std::size_t job) { build(jobs[job].first, jobs[job].second); });
}

void Contenders::find_peer(const std::string& name) {
  if (peers_.contains(name) || absent_.contains(name)) return;
  fs::path found;
  if (name == "musl") {
    found = find_program("musl-gcc").value_or("");
  } else {
    // The compiler knows the system's library folders. It echoes a name that it cannot find.
    const Strings query{fmt::format("-print-file-name=lib{}.so.2", name)};
    found = trim(run_tool(toolchain_.command(Language::kC) + query, folder_).out);
  }
  if (found.has_parent_path()) {
    peers_[name] = fs::absolute(found);
  } else {
    absent_.insert(name);
  }
}

const Recipe& Contenders::recipe_for(const std::string& file) const {
  const auto found = plan_.recipes.find(file);
  if (found == plan_.recipes.end()) fail("benchmarks.json does not say how to build {}", file);
  return found->second;
}

void Contenders::build(const std::string& file, bool for_musl) const {
  const Recipe& recipe = recipe_for(file);
  const Strings flags = flags_for(file, recipe);
  const auto run = [&](const Strings& command) { return run_tool(command, folder_); };
  const auto into = [&](const char* runtime) { return Strings{"-o", folder_ / runtime / file}; };
  if (for_musl) {
    return finish(run(Strings{peers_.at("musl"), recipe.source} + flags + into("musl")), file,
                  "musl");
  }

  const Language language = recipe.source.extension() == ".c" ? Language::kC : Language::kCxx;
  const Strings compiler = toolchain_.command(language);
  const std::string object = folder_ / (file + ".o");
  const Outcome compiled = run(compiler + flags + Strings{"-c", recipe.source, "-o", object});
  if (!compiled.succeeded())
    fail("{} does not compile:\n{}", recipe.source.string(), trim(compiled.err));
  const Strings link = flags + Strings{object};
  finish(run(compiler + link + into("glibc")), file, "glibc");
  if (!recipe.observer) {
    finish(link_with_bobbin(toolchain_, language, link + into("bobbin"), run), file, "bobbin");
  }
}

void Contenders::finish(const Outcome& outcome, const std::string& file,
                        const std::string& runtime) const {
  const fs::path built = folder_ / runtime / file;
  if (!outcome.succeeded()) fail("cannot build {}/{}:\n{}", runtime, file, trim(outcome.err));
  for (int copy = 0; copy < recipe_for(file).copies; ++copy) {
    fs::copy_file(built, fmt::format("{}.{}", built.string(), copy),
                  fs::copy_options::overwrite_existing);
  }
}

Strings Contenders::of(const Row& row) const {
  Strings names{"Bobbin", "glibc"};
  for (const std::string& peer : row.peers) {
    if (peers_.contains(peer)) names.push_back(peer);
  }
  return names;
}

Invocation Contenders::invocation(const Row& row, const std::string& contender) const {
  const bool preloaded = peers_.contains(contender) && contender != "musl";
  const fs::path home = folder_ / (preloaded ? "glibc" : lower_case(contender));
  Strings command = row.command;
  command[0] = (recipe_for(command[0]).observer ? folder_ / "glibc" : home) / command[0];
  return {command, {"LD_PRELOAD=" + (preloaded ? peers_.at(contender).string() : "")}, home};
}

}  // namespace bobbin::toolchain::bench
