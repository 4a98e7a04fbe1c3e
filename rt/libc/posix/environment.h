// The environment: `environ` is a null-terminated array of "NAME=value" strings, or null.
#pragma once

#include <unistd.h>

namespace bobbin::posix {

// getenv, for the runtime's own use.
char* find_variable(const char* name);

}  // namespace bobbin::posix
