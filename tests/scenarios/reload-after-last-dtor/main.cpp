// A closed plugin that only a pending thread_local destructor kept alive is gone once that
// destructor has run, so the next dlopen starts afresh. POSIX does not require unloading; hot
// reloading does.
//
// covers: A17 P3
// glibc: It looks at such a plugin again only during a later dlclose, so the old state survives.
// axes: compiler
#include "../plugin.h"

static void run_once() {
  void* plugin = load("./libgame.so");
  printf("tick %d\n", call(plugin, "tick"));
  dlclose(plugin);
}

int main() {
  in_thread(run_once);
  in_thread(run_once);
}
