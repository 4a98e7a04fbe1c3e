// A thread_local first used by a plugin's static destructor, during dlclose, is destroyed when its
// thread ends ([basic.stc.thread]). The plugin's code stays mapped until then.
//
// covers: A8 A17 P3
// glibc: It decides to unmap the plugin before its finalisers run, and crashes at thread exit.
// axes: compiler linker
#include "../plugin.h"

int main() {
  in_thread([] { puts(dlclose(load("./libfarewell.so")) == 0 ? "closed" : dlerror()); });
  puts("joined");
}
