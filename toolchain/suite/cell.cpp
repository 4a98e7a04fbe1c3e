#include "toolchain/suite/cell.h"

#include <algorithm>

#include "toolchain/suite/scenario.h"
#include "toolchain/support/error.h"

namespace bobbin::toolchain {

const std::array<Axis, kAxisCount>& axes() {
  static const std::array<Axis, kAxisCount> all{{
      {"compiler", "The compiler", split("gcc clang")},
      {"linker", "The linker", split("bfd lld mold")},
      {"model", "The TLS model and dialect",
       split("default global-dynamic descriptors local-dynamic initial-exec local-exec")},
      {"link", "The link mode", split("pie no-pie static static-pie")},
      {"opt", "The optimisation level", split("O2 O0")},
  }};
  return all;
}

Cell usual_cell(const Scenario& scenario) {
  Cell cell;
  for (std::size_t axis = 0; axis < kAxisCount; ++axis) cell[axis] = axes()[axis].values.front();
  if (!scenario.link.empty()) cell[kLinkAxis] = scenario.link;
  return cell;
}

std::string describe(const Cell& cell, const Scenario& scenario) {
  const Cell usual = usual_cell(scenario);
  Strings departures;
  for (std::size_t axis = 0; axis < kAxisCount; ++axis) {
    if (cell[axis] != usual[axis]) departures.push_back(cell[axis]);
  }
  return join(departures, " ");
}

Cell checked_choice(Cell chosen) {
  for (std::size_t axis = 0; axis < kAxisCount; ++axis) {
    if (chosen[axis].empty()) continue;
    const Strings& values = axes()[axis].values;
    const std::string typed = lower_case(chosen[axis]);
    const auto value = std::find_if(values.begin(), values.end(), [&](const std::string& known) {
      return typed == lower_case(known) || typed == '-' + lower_case(known) || 'O' + typed == known;
    });
    if (value == values.end()) {
      fail("--{} takes one of {}, not '{}'", axes()[axis].name, join(values, ", "),
           printable(typed));
    }
    chosen[axis] = *value;
  }
  return chosen;
}

std::vector<Cell> cells_of(const Scenario& scenario, const Cell& chosen, bool full) {
  Cell first = usual_cell(scenario);
  for (std::size_t axis = 0; axis < kAxisCount; ++axis) {
    if (!chosen[axis].empty()) first[axis] = chosen[axis];
  }
  std::vector<Cell> cells{first};
  for (std::size_t axis = 0; axis < kAxisCount; ++axis) {
    if (!full || !chosen[axis].empty() || !has(scenario.axes, axes()[axis].name)) continue;
    for (Cell cell : std::vector(cells)) {
      for (const std::string& value : axes()[axis].values) {
        cell[axis] = value;
        if (value != first[axis] && misfit(scenario, cell).empty()) cells.push_back(cell);
      }
    }
  }
  return cells;
}

std::string misfit(const Scenario& scenario, const Cell& cell) {
  if (scenario.needs_dynamic && cell[kLinkAxis].starts_with("static")) {
    return "it needs a dynamic link";
  }
  if (!scenario.link.empty() && cell[kLinkAxis] != scenario.link && !has(scenario.axes, "link")) {
    return "it needs the link mode " + scenario.link;
  }
  if (!scenario.libraries.empty() && cell[kModelAxis].starts_with("local-")) {
    return "a local TLS model cannot be forced on a program of several modules";
  }
  return "";
}

}  // namespace bobbin::toolchain
