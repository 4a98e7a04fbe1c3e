#include "toolchain/inspect/forecast.h"

#include <numeric>

#include "toolchain/support/error.h"

namespace bobbin::toolchain::inspect {
namespace {

using Fate = Placement::Fate;

// All that a cure can change.
struct Setting {
  std::vector<Opening> calls{};
  Strings preloads = preloads_of_environment();
  Tunables tunables = Tunables::of_environment();
  Modules rebuilt{};  // as if they had no initial-exec code
};

void require_all_found(const LinkMap& map) {
  if (map.missing().empty()) return;
  const LinkMap::Missing& missing = map.missing().front();
  fail("cannot find {}, which {} needs; name its folder in LD_LIBRARY_PATH",
       printable(missing.name), missing.asker->path.string());
}

class Process {
 public:
  Process(Libraries& libraries, const Setting& setting)
      : setting_(setting),
        map_(libraries, setting.preloads),
        area_(*libraries.program().target, setting.tunables),
        global_scope_(map_.loaded()),
        in_static_(global_scope_.begin(), global_scope_.end()) {
    require_all_found(map_);
    for (const Module* module : global_scope_) {
      if (module->has_block()) area_.place(module->block);
    }
    area_.add_surplus();
  }

  Forecast run() {
    Forecast forecast{area_.spare(), area_.alignment(), setting_.calls, {}};
    for (Opening& opening : forecast.openings) open(opening);
    return forecast;
  }

 private:
  void open(Opening& opening) {
    const LinkMap before = map_;
    const std::uint64_t spare = area_.spare();
    const Modules local_scope = map_.open(*opening.library);
    require_all_found(map_);
    for (const Module* module : relocation_order(local_scope)) {
      if (among(before.loaded(), module) || relocate(*module, local_scope, opening)) continue;
      for (const Placement& placement : opening.placements) in_static_.erase(placement.module);
      area_.give_back(spare - area_.spare());
      map_ = before;
      break;
    }
    for (Placement& placement : opening.placements) {
      placement.was_dynamic = among(before.loaded(), placement.module);
    }
    for (const Module* module : local_scope) {
      if (!opening.refused() && module->has_block() && !in_static_.contains(module) &&
          !among(before.loaded(), module)) {
        opening.placements.push_back({module, Fate::kDynamic});
      }
    }
    opening.spare_after = area_.spare();
    opening.taken = spare - area_.spare();
  }

  // A library comes after those that it needs: depth first, starting from the last one loaded.
  Modules relocation_order(const Modules& scope) const {
    Modules order;
    std::set<const Module*> seen{scope.front()};
    const auto visit = [&](const auto& self, const Module* module) -> void {
      if (!seen.insert(module).second) return;
      for (const Module* need : map_.needs_of(module)) self(self, need);
      order.push_back(module);
    };
    for (const Module* module : Modules(scope.rbegin(), scope.rend())) visit(visit, module);
    order.push_back(scope.front());
    return order;
  }

  const Module* definition(const std::string& symbol, const Modules& local_scope) const {
    for (const Modules* scope : {&global_scope_, &local_scope}) {
      for (const Module* module : *scope) {
        if (module->unique_exports.contains(symbol)) return first_with_unique(symbol);
        if (module->exports.contains(symbol)) return module;
      }
    }
    return nullptr;
  }

  // A unique symbol has one definition in the process, whatever the scopes.
  const Module* first_with_unique(const std::string& symbol) const {
    return *std::find_if(map_.loaded().begin(), map_.loaded().end(),
                         [&](const Module* one) { return one->unique_exports.contains(symbol); });
  }

  bool relocate(const Module& user, const Modules& local_scope, Opening& opening) {
    for (const Access& access : user.accesses) {
      const bool is_fixed =
          access.model == AccessModel::kInitialExec || access.model == AccessModel::kLocalExec;
      const bool must = is_fixed && !among(setting_.rebuilt, &user);
      if (!must && access.model != AccessModel::kDescriptor && !user.has_tls_shortcut) continue;
      const Module* owner = access.symbol.empty() ? &user : definition(access.symbol, local_scope);
      if (owner == nullptr || in_static_.contains(owner)) continue;

      Placement placement{owner, must ? Fate::kStatic : Fate::kOptional, area_.cost(owner->block),
                          area_.spare(), &user};
      if (area_.take(owner->block, !must)) {
        in_static_.insert(owner);
        opening.placements.push_back(placement);
      } else if (must) {
        placement.fate = area_.can_align(owner->block) ? Fate::kNoRoom : Fate::kMisaligned;
        opening.placements.push_back(placement);
        return false;
      }
    }
    return true;
  }

  const Setting& setting_;
  LinkMap map_;
  GlibcArea area_;
  Modules global_scope_;
  std::set<const Module*> in_static_;
};

class Doctor {
 public:
  Doctor(Libraries& libraries, Setting setting)
      : libraries_(libraries), setting_(std::move(setting)) {}

  // Libraries that must have room go before those that only like to. Strictly aligned ones go
  // first, which saves padding.
  Strings order() const {
    std::map<const Module*, std::uint64_t> urgency;
    for (const Opening& call : setting_.calls) {
      Setting alone = setting_;
      alone.calls = {call};
      const Forecast forecast = Process(libraries_, alone).run();
      for (const Placement& placement : forecast.openings.front().placements) {
        if (placement.fate != Fate::kStatic) continue;
        urgency[call.library] = std::max(urgency[call.library], placement.module->block.align);
      }
    }
    Setting sorted = setting_;
    std::stable_sort(sorted.calls.begin(), sorted.calls.end(), [&](const auto& a, const auto& b) {
      return urgency[a.library] > urgency[b.library];
    });
    Strings names;
    for (const Opening& call : sorted.calls) names.push_back(call.name);
    return refusal(sorted) ? Strings{} : names;
  }

  // What is loaded at start-up takes nothing from the surplus.
  Strings preload() const {
    Setting cured = setting_;
    for (;;) {
      const Forecast forecast = Process(libraries_, cured).run();
      const auto refused = std::find_if(forecast.openings.begin(), forecast.openings.end(),
                                        [](const Opening& opening) { return opening.refused(); });
      if (refused == forecast.openings.end()) return cured.preloads;
      const std::string path = fs::absolute(refused->library->path).lexically_normal();
      // The variable has no way to quote its separators.
      if (path.find_first_of(": ") != std::string::npos || has(cured.preloads, path)) return {};
      cured.preloads.push_back(path);
    }
  }

  // Descriptors may take some of what is added, so this can need several steps.
  std::optional<std::uint64_t> optional_static_tls() const {
    Setting cured = setting_;
    std::uint64_t& enough = cured.tunables.optional;
    std::uint64_t too_little = enough;
    while (const auto refused = refusal(cured)) {
      if (refused->fate == Fate::kMisaligned) return std::nullopt;
      too_little = enough;
      enough += std::max(refused->bytes - refused->spare, enough / 8);
    }
    while (enough - too_little > 1) {
      Setting trial = cured;
      const std::uint64_t middle = trial.tunables.optional = std::midpoint(too_little, enough);
      (refusal(trial) ? too_little : enough) = middle;
    }
    return enough;
  }

  Modules rebuild() const {
    Setting cured = setting_;
    while (const auto refused = refusal(cured)) cured.rebuilt.push_back(refused->user);
    return cured.rebuilt;
  }

 private:
  std::optional<Placement> refusal(const Setting& setting) const {
    const Forecast forecast = Process(libraries_, setting).run();
    return forecast.refusal() != nullptr ? std::optional(*forecast.refusal()) : std::nullopt;
  }

  Libraries& libraries_;
  Setting setting_;
};

// Like dlopen, but a bare name may also be a file in the working folder.
const Module* find_library(Libraries& libraries, const std::string& name) {
  for (const std::string& path : {name, "./" + name}) {
    if (const Module* library = libraries.find(path, {&libraries.program()})) return library;
  }
  fail("{}: no such library for {}; give its path, or name its folder in LD_LIBRARY_PATH", name,
       libraries.program().target->name);
}

}  // namespace

std::string Cures::preload_setting() const { return "LD_PRELOAD=" + join(preload, ":"); }

std::string Cures::tunables_setting() const {
  constexpr std::string_view kName = "glibc.rtld.optional_static_tls=";
  Strings settings = split(environment("GLIBC_TUNABLES"), ":");
  std::erase_if(settings, [&](const std::string& one) { return one.starts_with(kName); });
  settings.push_back(fmt::format("{}{}", kName, optional_static_tls.value_or(0)));
  return "GLIBC_TUNABLES=" + join(settings, ":");
}

const Placement* Forecast::refusal() const {
  for (const Opening& opening : openings) {
    if (opening.refused()) return &opening.placements.back();
  }
  return nullptr;
}

Forecast forecast_dlopen(Libraries& libraries, const Strings& names) {
  Setting setting;
  for (const std::string& name : names) {
    setting.calls.push_back({name, find_library(libraries, name)});
  }
  Forecast forecast = Process(libraries, setting).run();
  if (forecast.refusal() != nullptr) {
    const Doctor doctor(libraries, setting);
    forecast.cures = {doctor.order(), doctor.preload(), doctor.optional_static_tls(),
                      doctor.rebuild()};
  }
  return forecast;
}

}  // namespace bobbin::toolchain::inspect
