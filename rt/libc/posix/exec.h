// Replacing the process's program. These may run in the child of vfork, so they take no lock and
// allocate nothing. They return only on failure, with an error number.
#pragma once

namespace bobbin::posix {

// Where programs are looked for when there is no $PATH.
inline constexpr char kDefaultPath[] = "/bin:/usr/bin";

using Executor = int (*)(const char* path, char* const* arguments, char* const* environment);

int execute(const char* path, char* const* arguments, char* const* environment);

// Calls `run` for each place in $PATH where `name` might be.
int execute_from_path(Executor run, const char* name, char* const* arguments,
                      char* const* environment);

}  // namespace bobbin::posix
