// Facts about the machine that sysconf shares with the functions of <sys/sysinfo.h>.
#pragma once

namespace bobbin::posix {

int processors_online();
int processors_configured();
long physical_pages();
long free_pages();

// Answers one of the _SC_LEVEL*_CACHE_* questions. 0 if the kernel does not know.
long cache_fact(int name);

}  // namespace bobbin::posix
