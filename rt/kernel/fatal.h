// Ways for the process to end at once. They need no TLS, lock or memory.
#pragma once

#include <string_view>

namespace bobbin::kernel {

// Writes "bobbin: ", the two parts and a newline to stderr.
void complain(std::string_view text, std::string_view more = {});

[[noreturn]] void exit_process(int status);

// Ends by SIGABRT, after giving the program's handler one chance.
[[noreturn]] void abort_process();

// Complains, then aborts.
[[noreturn]] void fatal(std::string_view text, std::string_view more = {});

}  // namespace bobbin::kernel
