// Under `bobbin run` the kernel has executed the loader, so its /proc/self/exe names the loader.
// Programs use that link to find their own files and to start themselves again. Every function
// that reads or follows it therefore asks here first.
#pragma once

#include "rt/process/self.h"

namespace bobbin::posix {

// Is `path` one of the absolute spellings of this process's `exe` link?
bool is_exe_link(const char* path);

// The program's path if `path` is the `exe` link and the kernel would get it wrong; else `path`.
inline const char* redirect_exe_link(const char* path) {
  const char* program = process::self.program;
  return program != nullptr && is_exe_link(path) ? program : path;
}

}  // namespace bobbin::posix
