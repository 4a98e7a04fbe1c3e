// A library's constructor may call dlopen, and may wait for a thread that does. Its destructor may
// call dlclose. That works because they run outside the loader's lock: a thread that opens a
// library waits for the constructors of that library alone.
//
// covers: P4
// glibc: dlopen holds one lock while constructors run, so the second thread's dlopen deadlocks.
#include "../plugin.h"

int main(void) {
  alarm(2);  // Ends a deadlock.
  dlclose(load("./libouter.so"));
  show("anything left", is_loaded("./libouter.so") || is_loaded("./libinner.so"));
}
