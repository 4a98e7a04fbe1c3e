#include "toolchain/suite/scenario.h"

#include <fnmatch.h>

#include <algorithm>

#include "toolchain/suite/cell.h"
#include "toolchain/suite/leading_comment.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {
namespace {

// Editors and archivers leave such files beside a source: .#main.c, ._main.c.
bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

void read_main_directives(LeadingComment& comment, Scenario& scenario) {
  Strings axis_names;
  for (const Axis& axis : axes()) axis_names.push_back(axis.name);
  const Strings needs = comment.choices("needs", {"dynamic", "descriptors"});
  scenario.lesson = comment.prose();
  scenario.glibc_note = join(comment.words("glibc"), " ");
  scenario.check_note = join(comment.words("checked"), " ");
  scenario.covers = comment.words("covers");
  scenario.axes = comment.choices("axes", axis_names);
  scenario.environment = comment.settings("env");
  scenario.link = join(comment.choices("link", axes()[kLinkAxis].values), "");
  scenario.status = comment.number("status");
  scenario.needs_dynamic = has(needs, "dynamic");
  scenario.needs_descriptors = has(needs, "descriptors");
}

std::vector<Source> in_link_order(std::vector<Source> waiting, const fs::path& folder) {
  std::vector<Source> ordered;
  Strings built;
  while (!waiting.empty()) {
    const auto next = std::find_if(waiting.begin(), waiting.end(), [&](const Source& library) {
      return std::all_of(library.links.begin(), library.links.end(),
                         [&](const std::string& name) { return has(built, name); });
    });
    if (next == waiting.end()) {
      fail("{}: 'links:' names a library that is not in the folder, or makes a cycle",
           (folder / waiting.front().file).string());
    }
    built.push_back(next->stem());
    for (int copy = 0; copy < next->copies; ++copy)
      built.push_back(next->stem() + std::to_string(copy));
    ordered.push_back(*next);
    waiting.erase(next);
  }
  return ordered;
}

bool matches(const Scenario& scenario, const std::string& glob) {
  const Strings names = scenario.covers + Strings{scenario.name};
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    return fnmatch(glob.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
  });
}

// A behaviour's number must match whole, or A1 would bring A10 to A17 along.
std::string glob_for(const std::string& pattern, const std::vector<Scenario>& all, bool exact) {
  const bool whole = std::any_of(all.begin(), all.end(), [&](const Scenario& scenario) {
    return matches(scenario, pattern) &&
           (exact || lower_case(pattern) != lower_case(scenario.name));
  });
  return whole ? pattern : '*' + pattern + '*';
}

}  // namespace

std::string Scenario::expected_output(const Target& target) const {
  const fs::path special = folder / fmt::format("expected.{}.txt", target.name);
  return read_text(fs::exists(special) ? special : folder / "expected.txt");
}

Scenario load_scenario(const fs::path& folder) {
  Scenario scenario;
  scenario.name = folder.filename();
  scenario.folder = fs::absolute(folder);
  for (const fs::path& file : list_folder(folder)) {
    const bool is_c = file.extension() == ".c";
    if (is_hidden(file) || (!is_c && lower_case(file.extension().string()) != ".cpp")) continue;
    LeadingComment comment(file);
    const Source source{file.filename(), is_c ? Language::kC : Language::kCxx,
                        comment.words("flags"), comment.words("links"), comment.number("copies")};
    if (source.stem() == "main") {
      read_main_directives(comment, scenario);
      scenario.program.insert(scenario.program.begin(), source);
    } else {
      (source.file.starts_with("lib") ? scenario.libraries : scenario.program).push_back(source);
    }
  }
  if (scenario.program.empty() || scenario.program.front().stem() != "main") {
    fail("{}: a scenario needs a main.c or a main.cpp", folder.string());
  }
  scenario.libraries = in_link_order(scenario.libraries, folder);
  scenario.needs_dynamic |= !scenario.libraries.empty();
  return scenario;
}

std::vector<Scenario> load_scenarios(const fs::path& root, const Strings& patterns, bool exact) {
  std::vector<Scenario> scenarios;
  for (const fs::path& folder : list_folder(root)) {
    if (fs::is_directory(folder) && !is_hidden(folder) && !fs::is_empty(folder)) {
      scenarios.push_back(load_scenario(folder));
    }
  }
  if (scenarios.empty()) {
    fail("{}: holds no scenario folders; each scenario is a folder inside it", root.string());
  }
  if (patterns.empty()) return scenarios;

  Strings wanted;
  for (const std::string& pattern : patterns) {
    const std::string glob = glob_for(pattern, scenarios, exact);
    const std::size_t before = wanted.size();
    for (const Scenario& scenario : scenarios) {
      if (matches(scenario, glob)) wanted.push_back(scenario.name);
    }
    if (wanted.size() == before) {
      fail("no scenario matches '{}'; 'bobbin suite --list' names them all", printable(pattern));
    }
  }
  std::erase_if(scenarios, [&](const Scenario& scenario) { return !has(wanted, scenario.name); });
  return scenarios;
}

}  // namespace bobbin::toolchain
