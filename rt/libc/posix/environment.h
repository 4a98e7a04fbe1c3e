// The environment: `environ` is a null-terminated array of "NAME=value" strings, or null.
#pragma once

#include <unistd.h>

#include <cstddef>
#include <string_view>

namespace bobbin::posix {

// The value in `entry`, if the entry defines `name`.
inline char* value_in(char* entry, std::string_view name) {
  std::size_t matched = 0;
  while (matched < name.size() && entry[matched] == name[matched]) ++matched;
  return matched == name.size() && entry[matched] == '=' ? &entry[matched + 1] : nullptr;
}

// getenv, for the runtime's own use.
char* find_variable(const char* name);

}  // namespace bobbin::posix
