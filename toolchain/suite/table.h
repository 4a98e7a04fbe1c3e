// The suite's results as text for people.
#pragma once

#include "toolchain/suite/results.h"

namespace bobbin::toolchain {

// One row for each scenario. With one target a row explains itself; with several the rows form a
// grid, and the explanations follow it.
class Table {
 public:
  Table(const SuiteResults& suite, bool full);

  std::string row(std::span<const Result> results) const;
  std::string heading() const;
  // Failures in detail, the reasons for what else did not pass, and the totals.
  std::string ending() const;

 private:
  bool is_grid() const { return full_ || suite_.targets.size() > 1; }
  std::string grid_cell(std::span<const Result> results) const;
  std::string matrix_totals() const;

  const SuiteResults& suite_;
  bool full_;
  std::size_t name_width_ = 0;
  std::size_t covers_width_ = 0;
};

// A scenario's lesson, its sources, and what each runtime printed.
std::string show_scenario(std::span<const Result> results);

// What a runtime did wrong: its output beside the right one, its ending and its standard error.
std::string show_fault(const Result& result, const Side& side, std::string_view runtime);

}  // namespace bobbin::toolchain
