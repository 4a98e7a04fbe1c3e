// The environment variables that steer the loader, as they were when the process started.
#pragma once

#include <string_view>

#include "rt/kernel/auxv.h"
#include "rt/process/start.h"

namespace bobbin::loader {

// True of a set-user-ID program and the like, whose caller must not choose its libraries.
inline bool is_secure() { return kernel::auxiliary(AT_SECURE) != 0; }

// `assignment` is the name with its "=".
inline std::string_view setting(std::string_view assignment) {
  if (is_secure()) return {};
  for (char** entry = process::arguments.environment; *entry; ++entry) {
    if (**entry == assignment.front() && std::string_view(*entry).starts_with(assignment)) {
      return *entry + assignment.size();
    }
  }
  return {};
}

// Calls `visit` with each item of a list until it returns true, and returns whether it did.
bool any_item(std::string_view list, std::string_view separators, auto visit) {
  if (list.empty()) return false;
  for (;;) {
    const std::size_t end = list.find_first_of(separators);
    if (end == std::string_view::npos) return visit(list);
    if (visit(std::string_view(list.data(), end))) return true;
    list.remove_prefix(end + 1);
  }
}

}  // namespace bobbin::loader
