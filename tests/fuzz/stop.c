// Preloaded, this ends the process once the loader has done its work, before a damaged program can
// run any of its own code.
#include <unistd.h>

__attribute__((constructor)) static void stop(void) { _exit(0); }
