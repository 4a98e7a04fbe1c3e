// bobbin suite --junit: a test suite for each target, and a test case for each scenario and cell.

#include <fmt/core.h>

#include <pugixml.hpp>
#include <sstream>

#include "toolchain/suite/results.h"

namespace bobbin::toolchain {
namespace {

// XML has no way to write most control characters, or bytes that are not UTF-8.
void set(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = printable(value).c_str();
}

void add_text(pugi::xml_node node, const char* name, std::string_view text) {
  if (!text.empty()) node.append_child(name).text() = printable(text).c_str();
}

void set_counts(pugi::xml_node node, const Tally& sum, double seconds) {
  node.append_attribute("tests") = sum.total();
  node.append_attribute("failures") = sum.failed;
  node.append_attribute("errors") = 0;
  node.append_attribute("skipped") = sum.skipped + sum.toolchain_faults;
  set(node, "time", fmt::format("{:.3f}", seconds));
}

void add_case(pugi::xml_node parent, const Result& result) {
  const std::string departures = describe(result.cell, *result.scenario);
  pugi::xml_node node = parent.append_child("testcase");
  set(node, "name", result.scenario->name + (departures.empty() ? "" : " [" + departures + ']'));
  set(node, "classname", result.target->name);
  set(node, "time", fmt::format("{:.3f}", result.seconds));
  if (result.verdict == Verdict::kFailed) {
    pugi::xml_node failure = node.append_child("failure");
    set(failure, "message", result.reason);
    failure.text() = printable("expected:\n" + result.expected).c_str();
    add_text(node, "system-out", result.bobbin.outcome.out);
    add_text(node, "system-err", result.bobbin.outcome.err);
  } else if (result.verdict == Verdict::kPassed) {
    add_text(node, "system-out", result.glibc.right() ? "" : "glibc: " + result.glibc_remark());
  } else {
    set(node.append_child("skipped"), "message", result.reason);
  }
}

}  // namespace

std::string suite_junit(const SuiteResults& suite) {
  pugi::xml_document document;
  pugi::xml_node root = document.append_child("testsuites");
  set(root, "name", "bobbin suite");
  set_counts(root, tally(suite.results), suite.seconds);
  for (const Target* target : suite.targets) {
    pugi::xml_node node = root.append_child("testsuite");
    set(node, "name", target->name);
    Tally sum;
    double seconds = 0;
    for (const Result& result : suite.results) {
      if (result.target != target) continue;
      add_case(node, result);
      sum.add(result);
      seconds += result.seconds;
    }
    set_counts(node, sum, seconds);
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace bobbin::toolchain
