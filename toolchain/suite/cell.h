// The matrix of ways to build a scenario. A cell is one value on each axis.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "toolchain/support/text.h"

namespace bobbin::toolchain {

struct Scenario;

// Places in axes() and in a Cell.
inline constexpr std::size_t kCompilerAxis = 0, kLinkerAxis = 1, kModelAxis = 2, kLinkAxis = 3,
                             kOptAxis = 4, kAxisCount = 5;

struct Axis {
  std::string name;
  std::string meaning;
  Strings values;  // the first is the default
};

const std::array<Axis, kAxisCount>& axes();

using Cell = std::array<std::string, kAxisCount>;

// The cell in which a scenario runs outside the matrix.
Cell usual_cell(const Scenario& scenario);

// "clang lld O0": the values in which `cell` departs from the usual one.
std::string describe(const Cell& cell, const Scenario& scenario);

// Tidies the values that the user chose, or throws an Error. An empty value is no choice.
Cell checked_choice(Cell chosen);

// The scenario's cells that agree with `chosen`: one, or with `full` all along its own axes.
std::vector<Cell> cells_of(const Scenario& scenario, const Cell& chosen, bool full);

// Why the scenario makes no sense in this cell; empty if it does.
std::string misfit(const Scenario& scenario, const Cell& cell);

}  // namespace bobbin::toolchain
