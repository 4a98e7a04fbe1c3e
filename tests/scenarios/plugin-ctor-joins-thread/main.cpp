// A plugin's static constructor may wait for a thread that makes a thread_local with a destructor.
// That is valid C++ ([basic.start.dynamic]), so registering the destructor must not need a lock
// that dlopen holds.
//
// covers: P4
// glibc: Registering a destructor takes the lock that dlopen holds, and the two threads deadlock.
#include "../plugin.h"

int main() {
  alarm(2);  // Ends a deadlock.
  load("./libpool.so");
  puts("loaded");
}
