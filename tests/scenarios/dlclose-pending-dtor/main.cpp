// Myth: dlclose pulls TLS out from under a thread that still has destructors to run.
//
// A plugin's thread_local is destroyed when its thread ends, even if the plugin was closed before
// ([basic.start.term]). Each pending destructor holds a reference that keeps the code mapped.
//
// covers: A17 P3
// axes: compiler model
#include "../plugin.h"

int main() {
  in_thread([] {
    void* plugin = load("./libconnection.so");
    reinterpret_cast<void (*)()>(symbol(plugin, "open_connection"))();
    dlclose(plugin);
    puts("plugin closed");
  });
  puts("joined");
}
