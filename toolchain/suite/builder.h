// Builds a scenario in one cell: each source is compiled once, and linked once for each runtime.
// Whatever the cache holds is not made again.
#pragma once

#include <atomic>

#include "toolchain/driver/launch.h"
#include "toolchain/suite/cache.h"
#include "toolchain/suite/cell.h"
#include "toolchain/suite/scenario.h"
#include "toolchain/suite/toolchain_facts.h"

namespace bobbin::toolchain {

// The tools cannot build this. The message is theirs.
class BuildFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Several threads may use one builder.
class Builder {
 public:
  // With `check`, Bobbin's programs are built for the checking runtime.
  explicit Builder(const Cache& cache, bool check = false) : cache_(cache), check_(check) {}

  // Puts the program, "main", and its libraries into `folder`, which must be within the cache's
  // scratch folder. Throws a BuildFailure.
  void build(const Scenario& scenario, const Target& target, const Cell& cell, Runtime runtime,
             const fs::path& folder);

  // How many sources were compiled, for want of an object in the cache.
  std::size_t compiled() const { return compiled_; }

 private:
  class Job;
  // A file in the cache, or else the messages of the tool that failed to make it.
  struct Product {
    fs::path file{};
    std::string failure{};
  };

  const Cache& cache_;
  bool check_;
  ToolchainFacts facts_;
  Memo<Product> products_;
  std::atomic<std::size_t> compiled_ = 0;
};

}  // namespace bobbin::toolchain
