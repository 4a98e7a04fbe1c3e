// dlsym of an STT_TLS symbol gives the calling thread's copy, the same one that the plugin's own
// code uses. Foreign-function layers can reach thread-local variables only this way.
//
// axes: compiler linker model link opt
#include "../plugin.h"

static void* plugin;

static void* report(void* who) {
  int* level = symbol(plugin, "level");
  int* (*level_address)(void) = symbol(plugin, "level_address");
  printf("%s: %d, %s\n", (char*)who, (*level)++, level == level_address() ? "same" : "other");
  return NULL;
}

int main(void) {
  plugin = load("./libvars.so");
  report("main");
  join(start(report, "worker"));
}
