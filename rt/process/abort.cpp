// The sudden ways for a program to end.
#include <stdlib.h>
#include <unistd.h>

#include "rt/base/export.h"
#include "rt/base/text.h"
#include "rt/kernel/call.h"
#include "rt/kernel/fatal.h"

namespace bobbin::process {

BOBBIN_EXPORT void abort() noexcept { kernel::abort_process(); }
BOBBIN_EXPORT void _exit(int status) { kernel::exit_process(status); }
BOBBIN_EXPORT void _Exit(int status) noexcept { kernel::exit_process(status); }

BOBBIN_EXPORT void __stack_chk_fail() {
  // In glibc's words, since people search for them.
  constexpr std::string_view kMessage = "*** stack smashing detected ***: terminated\n";
  kernel::call(__NR_write, STDERR_FILENO, kMessage.data(), kMessage.size());
  kernel::abort_process();
}

// Stands in for a function of glibc's that Bobbin lacks.
BOBBIN_EXPORT void __bobbin_missing(const char* name) {
  Message message;
  message.add("the program called ", name, ", which Bobbin does not provide");
  kernel::complain(message.view());
  kernel::exit_process(127);
}

}  // namespace bobbin::process
