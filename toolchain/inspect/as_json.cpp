// An inspection for other programs. docs/inspect.md lists the fields.

#include <array>

#include "toolchain/inspect/inspection.h"
#include "toolchain/support/json.h"

namespace bobbin::toolchain::inspect {
namespace {

Json or_null(const auto& optional) { return optional ? Json(*optional) : Json(); }

Json json_of(const Block& block) {
  const Module& module = *block.module;
  Json imports = Json::array();
  for (const auto& [name, models] : block.imports) {
    imports.push_back({{"name", name}, {"models", names_of(models)}});
  }
  return {{"name", module.name()},
          {"path", module.path.string()},
          {"size", module.block.size},
          {"tdata_size", module.image_size},
          {"alignment", module.block.align},
          {"tp_offset", or_null(block.tp_offset)},
          {"models", names_of(module.models())},
          {"stripped", module.stripped},
          {"imports", imports}};
}

Json json_of(const Variable& variable, const Block& block) {
  return {{"name", variable.name},
          {"size", variable.size},
          {"tp_offset", or_null(block.tp_offset_of(variable))},
          {"symbol", variable.symbol},
          {"module", block.module->name()},
          {"offset", variable.offset},
          {"alignment", variable.alignment},
          {"section", variable.section},
          {"initialisation", name_of(variable.initialisation)},
          {"wrapper", variable.has_wrapper},
          {"models", names_of(variable.models)}};
}

Json json_of(const Opening& opening) {
  constexpr std::array kFates{"static", "optional", "dynamic", "no-room", "misaligned"};
  Json blocks = Json::array();
  for (const Placement& placement : opening.placements) {
    blocks.push_back({{"module", placement.module->name()},
                      {"size", placement.module->block.size},
                      {"fate", kFates.at(static_cast<std::size_t>(placement.fate))},
                      {"static_bytes", placement.bytes}});
  }
  return {{"name", opening.name},          {"path", opening.library->path.string()},
          {"refused", opening.refused()},  {"takes", opening.taken},
          {"leaves", opening.spare_after}, {"blocks", blocks}};
}

Json json_of(const Forecast& forecast) {
  Json json{{"spare", forecast.spare}, {"refused", forecast.refusal() != nullptr}};
  for (const Opening& opening : forecast.openings) json["libraries"].push_back(json_of(opening));
  const Cures& cures = forecast.cures;
  Json& listed = json["cures"] = Json::object();
  if (!cures.order.empty()) listed["order"] = cures.order;
  if (!cures.preload.empty()) listed["preload"] = cures.preload;
  if (cures.optional_static_tls) listed["optional_static_tls"] = *cures.optional_static_tls;
  for (const Module* module : cures.rebuild) {
    listed["rebuild"].push_back({{"path", module->path.string()}, {"flag", kRebuildFlag}});
  }
  return json;
}

}  // namespace

std::string as_json(const Inspection& inspection) {
  constexpr std::array kKinds{"dynamic-program", "static-program", "library", "object"};
  const Module& file = inspection.file;
  Json json{{"file", file.path.string()},
            {"kind", kKinds.at(static_cast<std::size_t>(file.kind))},
            {"target", file.target->name},
            {"runtime", lower_case(name_of(inspection.runtime))}};
  for (const char* list : {"variables", "modules", "regions", "missing"})
    json[list] = Json::array();
  for (const Block& block : inspection.blocks) {
    json["modules"].push_back(json_of(block));
    for (const Variable* one : block.variables) json["variables"].push_back(json_of(*one, block));
  }
  for (const Region& region : inspection.regions) {
    json["regions"].push_back({{"kind", name_of(region.kind)},
                               {"label", region.label},
                               {"offset", or_null(region.offset)},
                               {"size", or_null(region.size)}});
  }
  for (const auto& missing : inspection.map.missing()) json["missing"].push_back(missing.name);
  if (inspection.forecast) json["dlopen"] = json_of(*inspection.forecast);
  return json_text(json);
}

}  // namespace bobbin::toolchain::inspect
