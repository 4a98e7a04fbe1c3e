// A thread survives its exit after dlclose of a plugin that left a key's destructor behind. POSIX
// promises nothing here, but a host cannot mend other people's plugins.
//
// covers: P3
// glibc: It calls the destructor in the unmapped plugin, and crashes.
#include "../plugin.h"

static void worker(void) {
  void* plugin = load("./libowner.so");
  void (*attach)(void) = symbol(plugin, "attach");
  attach();
  dlclose(plugin);
}

int main(void) {
  in_thread(worker);
  puts("joined");
}
