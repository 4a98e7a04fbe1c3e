// What a run of the suite found, as plain data for the table, JSON, JUnit and HTML.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "toolchain/suite/cell.h"
#include "toolchain/suite/scenario.h"
#include "toolchain/support/process.h"

namespace bobbin::toolchain {

// One runtime's showing, judged against the scenario's right output and exit status.
struct Side {
  enum class State { kNotRun, kNotBuilt, kWrong, kRight };

  State state = State::kNotRun;
  std::string fault{};  // in a few words: "wrong output", "SIGSEGV", "does not build"
  Outcome outcome{};    // if it was not built, `err` holds the tools' messages

  bool right() const { return state == State::kRight; }
};

enum class Verdict {
  kPassed,          // Bobbin is right, whatever glibc does
  kFailed,          // Bobbin is wrong
  kSkipped,         // the target or the tools cannot build it
  kToolchainFault,  // in an unusual cell, both runtimes are wrong where glibc should be right
};

// "passed", "failed", "skipped" or "toolchain-fault".
std::string_view name_of(Verdict verdict);

struct Result {
  const Scenario* scenario;
  const Target* target;
  Cell cell;
  Verdict verdict = Verdict::kSkipped;
  std::string reason{};  // one line, for any verdict but kPassed
  std::string expected{};
  Side bobbin{};
  Side glibc{};
  double seconds = 0;

  // "keys on arm [clang O0]"
  std::string title() const;
  // Why glibc is wrong here, or that it no longer is; empty if there is nothing to say.
  std::string glibc_remark() const;
};

struct Tally {
  std::size_t passed = 0, failed = 0, skipped = 0, toolchain_faults = 0, glibc_differs = 0;

  void add(const Result& result);
  std::size_t total() const { return passed + failed + skipped + toolchain_faults; }
};

Tally tally(std::span<const Result> results);

struct SuiteResults {
  std::vector<Scenario> scenarios;
  Targets targets;
  std::vector<Result> results;  // by scenario, then target, then cell
  std::size_t compiled = 0;     // sources that the cache did not have
  double seconds = 0;
};

std::string suite_json(const SuiteResults& suite);
std::string suite_junit(const SuiteResults& suite);

}  // namespace bobbin::toolchain
