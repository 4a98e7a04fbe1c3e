// Builds the benchmarks for each contender, and says how to run them there.
//
//   Bobbin, glibc        the same object files, linked twice
//   musl                 compiled again, since its headers are its own
//   mimalloc, jemalloc   glibc's programs, with that allocator preloaded
#pragma once

#include <map>
#include <set>

#include "toolchain/bench/plan.h"
#include "toolchain/driver/toolchain.h"

namespace bobbin::toolchain::bench {

class Contenders {
 public:
  // Builds what the plan's rows need, in FOLDER/bobbin, FOLDER/glibc and FOLDER/musl.
  Contenders(const Plan& plan, fs::path folder);

  // Bobbin, glibc, then those of the row's peers that are installed.
  Strings of(const Row& row) const;
  Invocation invocation(const Row& row, const std::string& contender) const;

  // The peers that some row asks for in vain.
  Strings absent() const { return {absent_.begin(), absent_.end()}; }

 private:
  void find_peer(const std::string& name);
  const Recipe& recipe_for(const std::string& file) const;
  void build(const std::string& file, bool for_musl) const;
  void finish(const Outcome& outcome, const std::string& file, const std::string& runtime) const;

  const Plan& plan_;
  fs::path folder_;
  Toolchain toolchain_;
  std::map<std::string, fs::path> peers_;  // musl's compiler, or an allocator's library
  std::set<std::string> absent_;
};

}  // namespace bobbin::toolchain::bench
