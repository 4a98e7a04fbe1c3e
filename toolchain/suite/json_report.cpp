// bobbin suite --json.

#include "toolchain/suite/results.h"
#include "toolchain/support/json.h"

namespace bobbin::toolchain {
namespace {

Json describe(const Side& side) {
  if (side.state == Side::State::kNotRun) return nullptr;
  const bool built = side.state != Side::State::kNotBuilt;
  return {{"right", side.right()},
          {"fault", side.fault},
          {"status", built ? Json(side.outcome.status) : Json()},
          {"stdout", side.outcome.out},
          {"stderr", side.outcome.err}};
}

Json describe(const Result& result) {
  Json cell;
  for (std::size_t axis = 0; axis < kAxisCount; ++axis) cell[axes()[axis].name] = result.cell[axis];
  return {{"name", result.scenario->name},
          {"covers", result.scenario->covers},
          {"target", result.target->name},
          {"cell", cell},
          {"verdict", name_of(result.verdict)},
          {"reason", result.reason},
          {"seconds", result.seconds},
          {"expected", result.expected},
          {"bobbin", describe(result.bobbin)},
          {"glibc", describe(result.glibc)},
          {"glibc_remark", result.glibc_remark()}};
}

}  // namespace

std::string suite_json(const SuiteResults& suite) {
  const Tally sum = tally(suite.results);
  Json results = Json::array();
  for (const Result& result : suite.results) results.push_back(describe(result));
  return json_text({{"version", BOBBIN_VERSION},
                    {"passed", sum.passed},
                    {"failed", sum.failed},
                    {"skipped", sum.skipped},
                    {"toolchain_faults", sum.toolchain_faults},
                    {"glibc_differs", sum.glibc_differs},
                    {"compiled", suite.compiled},
                    {"seconds", suite.seconds},
                    {"results", results}});
}

}  // namespace bobbin::toolchain
