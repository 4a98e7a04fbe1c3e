// JSON in and out: the plan, and the report. They share a file since the library is slow to
// compile.

#include "toolchain/support/json.h"

#include "toolchain/bench/results.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain::bench {
namespace {

// A row with sizes stands for one row of each size.
void add_rows(Group& group, const Json& entry, double usual_target) {
  Row row{entry.at("name"), entry.at("work"), split(entry.at("command").get<std::string>()),
          entry.value("peers", Strings())};
  row.allowance = entry.value("allowance", 0.0);
  row.limit = entry.value("limit", 0.0);
  if (row.allowance == 0 && row.limit == 0) row.target = entry.value("target", usual_target);
  if (!entry.contains("sizes")) return group.rows.push_back(row);
  for (const long size : entry.at("sizes")) {
    Row& sized = group.rows.emplace_back(row);
    sized.name += fmt::format("/{}", size);
    sized.work += fmt::format(": {}", size);
    sized.command.push_back(std::to_string(size));
  }
}

Plan plan_from(const Json& document, const fs::path& folder) {
  Plan plan;
  for (const auto& [name, entry] : document.at("files").items()) {
    plan.recipes[name] = {folder / entry.at("source").get<std::string>(),
                          entry.value("flags", Strings()), entry.value("dialect", ""),
                          entry.value("copies", 0), entry.value("observer", false)};
  }
  for (const Json& entry : document.at("groups")) {
    Group group{entry.at("name"), entry.at("title"), entry.value("unit", "ns"),
                entry.value("mean", 0.0)};
    for (const Json& row : entry.at("rows")) add_rows(group, row, entry.value("target", 0.0));
    group.all_rows = group.rows.size();
    plan.groups.push_back(group);
  }
  return plan;
}

Json or_null(const std::optional<double>& value) { return value ? Json(*value) : Json(); }

Json row_json(const GroupResult& group, const RowResult& result) {
  const Row& row = result.row;
  Json json{{"name", row.name}, {"work", row.work}, {"ratio", or_null(result.ratio())}};
  if (row.target != 0) json["target"] = row.target;
  if (row.allowance != 0) json["allowance"] = row.allowance;
  if (row.limit != 0) json["limit"] = row.limit;
  if (const Verdict verdict = group.verdict(result); verdict != Verdict::kNoTarget) {
    json["verdict"] = name_of(verdict);
  }
  for (const Series& series : result.series) {
    json["results"][series.contender] = series.samples.empty() ? Json{{"failure", series.failure}}
                                                               : Json{{"median", series.median()},
                                                                      {"spread", series.spread()},
                                                                      {"samples", series.samples}};
  }
  return json;
}

}  // namespace

Plan load_plan(const fs::path& folder) {
  const fs::path file = folder / "benchmarks.json";
  try {
    return plan_from(Json::parse(read_file(file)), folder);
  } catch (const Json::exception& error) {
    fail("{}: {}", file.string(), error.what());
  }
}

std::string json_report(const std::vector<GroupResult>& groups) {
  Json list = Json::array();
  for (const GroupResult& result : groups) {
    const Group& group = result.group;
    Json json{{"name", group.name}, {"title", group.title}, {"unit", group.unit}};
    if (group.mean_target != 0) {
      json["geometric_mean"] = or_null(result.geometric_mean());
      json["target"] = group.mean_target;
      json["complete"] = result.rows.size() == group.all_rows;
    }
    for (const RowResult& row : result.rows) json["rows"].push_back(row_json(result, row));
    list.push_back(json);
  }
  return json_text({{"groups", list}});
}

}  // namespace bobbin::toolchain::bench
