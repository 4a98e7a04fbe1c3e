// An inspection in words: the tables and sentences that the text and the page share.

#include <fmt/core.h>

#include "toolchain/inspect/inspection.h"

namespace bobbin::toolchain::inspect {
namespace {

using Fate = Placement::Fate;

std::string models_text(const Models& models) {
  return models.empty() ? "-" : join(names_of(models), ", ");
}

std::string initialisation_text(const Variable& variable) {
  std::string text(name_of(variable.initialisation));
  if (variable.initialisation == Initialisation::kDynamic) text = "has guard";
  if (variable.initialisation == Initialisation::kGuard) text = "is a guard";
  return variable.has_wrapper ? text + ", wrapper" : text;
}

std::string fate_text(const Placement& placement, const Forecast& forecast) {
  const Module& module = *placement.module;
  const std::string size = count_of(module.block.size, "byte");
  if (placement.fate == Fate::kDynamic) return size + ", allocated at first use";
  if (placement.fate == Fate::kOptional) return size + ", static only for speed";
  std::string text = size + ", initial-exec";
  if (placement.user != &module) text += " in " + placement.user->name();
  if (placement.fate == Fate::kNoRoom) {
    text += fmt::format("; needs {}, but {} are spare", placement.bytes, placement.spare);
  } else if (placement.fate == Fate::kMisaligned) {
    text += fmt::format("; aligned to {}, but static TLS only to {}", module.block.align,
                        forecast.alignment);
  }
  return text;
}

// As one word for a shell.
std::string quoted(const std::string& setting) {
  if (setting.find_first_of("'\"\\$`&|;<>()*?[]{}!#~ \t\n") == std::string::npos) return setting;
  const std::size_t value = setting.find('=') + 1;
  return setting.substr(0, value) + '\'' + replace_all(setting.substr(value), "'", "'\\''") + '\'';
}

}  // namespace

std::string block_summary(const Block& block) {
  const Module& module = *block.module;
  Strings facts;
  if (module.has_block()) {
    facts.push_back(
        fmt::format("{}, aligned to {}", count_of(module.block.size, "byte"), module.block.align));
    if (block.tp_offset) facts.back() += fmt::format(", at TP{:+}", *block.tp_offset);
  } else if (module.variables.empty()) {
    facts.emplace_back("no thread-local variables of its own");
  }
  if (!module.models().empty()) facts.push_back("uses " + models_text(module.models()));
  if (module.stripped && module.has_block())
    facts.emplace_back("stripped: only exports have names");
  return join(facts, "; ");
}

Table variable_table(const Block& block) {
  Table table{{block.tp_offset ? "from TP" : "offset", "size", "align", "section", "initial value",
               "access", "name"}};
  for (const Variable* variable : block.variables) {
    const auto from_tp = block.tp_offset_of(*variable);
    table.push_back({from_tp ? fmt::format("{:+}", *from_tp) : std::to_string(variable->offset),
                     std::to_string(variable->size), std::to_string(variable->alignment),
                     variable->section, initialisation_text(*variable),
                     models_text(variable->models), variable->name});
  }
  for (const auto& [name, models] : block.imports) {
    table.push_back({"", "", "", "imported", "", models_text(models), name});
  }
  return table;
}

Table forecast_table(const Forecast& forecast) {
  Table table{{"takes", "leaves", "dlopen", "result"}};
  for (const Opening& opening : forecast.openings) {
    table.push_back({std::to_string(opening.taken), std::to_string(opening.spare_after),
                     opening.name, opening.refused() ? "REFUSED" : "loads"});
    for (const Placement& placement : opening.placements) {
      table.push_back({"", "", "  " + placement.module->name(), fate_text(placement, forecast)});
    }
  }
  return table;
}

Strings forecast_verdict(const Forecast& forecast) {
  Strings sentences;
  for (const Opening& opening : forecast.openings) {
    if (opening.refused()) {
      sentences.push_back(
          fmt::format("glibc would refuse {}: \"{}: cannot allocate memory in static TLS block\".",
                      opening.name, opening.placements.back().module->name()));
      continue;
    }
    for (const Placement& placement : opening.placements) {
      if (placement.fate != Fate::kStatic || !placement.was_dynamic) continue;
      sentences.push_back(fmt::format("{} loads only if no thread has yet used the TLS of {}.",
                                      opening.name, placement.module->name()));
    }
  }
  if (forecast.refusal() == nullptr) sentences.emplace_back("glibc has room for all.");
  return sentences;
}

Table cure_table(const Cures& cures) {
  Table table{{"cure", "how"}};
  if (!cures.order.empty()) table.push_back({"load in this order", join(cures.order, " ")});
  if (!cures.preload.empty())
    table.push_back({"load at start-up", quoted(cures.preload_setting())});
  if (cures.optional_static_tls)
    table.push_back({"ask for room", quoted(cures.tunables_setting())});
  for (const Module* module : cures.rebuild) {
    table.push_back({module == cures.rebuild.front() ? "rebuild" : "and rebuild",
                     fmt::format("{} with -fPIC {}, and no tls_model attribute", module->name(),
                                 kRebuildFlag)});
  }
  return table;
}

}  // namespace bobbin::toolchain::inspect
