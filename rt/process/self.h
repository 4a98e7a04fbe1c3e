// Who this process is.
//
// Under `bobbin run` the kernel has executed the loader, and /proc/self/exe names that. The C
// library uses these facts to give the program its own name, and to keep it on Bobbin when it
// executes itself again.
#pragma once

namespace bobbin::process {

struct Self {
  // The program's absolute path, without symbolic links. Null if the kernel executed the program.
  const char* program = nullptr;
  // Ends with a null. To run the program again, execute relaunch[0] with these arguments, then
  // "--argv0", the new argv[0], "--", `program`, and the new argv[1] onwards.
  const char* const* relaunch = nullptr;
};

inline constinit Self self;

}  // namespace bobbin::process
