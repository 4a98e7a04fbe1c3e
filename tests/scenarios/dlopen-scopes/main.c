// A plugin's references are sought in the global scope, and then among the plugin and its own
// dependencies. RTLD_DEEPBIND swaps the two. The global scope holds the program, its libraries and
// whatever was opened with RTLD_GLOBAL; it is what RTLD_DEFAULT and dlopen(NULL) search, and
// RTLD_NEXT is the part of it after the caller (dlopen(3)).
//
// flags: -rdynamic
// axes: linker link
#define _GNU_SOURCE
#include "../plugin.h"

const char* owner = "program";

static void report_provider(void) {
  show("  RTLD_DEFAULT finds its symbol", dlsym(RTLD_DEFAULT, "provided") != NULL);
  show("  so does the program's handle", dlsym(load(NULL), "provided") != NULL);
  show("  a plugin that needs it loads", dlopen("./libconsumer.so", RTLD_NOW) != NULL);
}

static const char* owner_seen(const char* path, int flags) {
  void* plugin = or_exit(dlopen(path, RTLD_NOW | flags));
  const char* (*ask)(void) = symbol(plugin, "owner_seen_by_plugin");
  return ask();
}

int main(void) {
  show("RTLD_NOLOAD loads", dlopen("./libprovider.so", RTLD_NOW | RTLD_NOLOAD) != NULL);
  puts("a provider opened with RTLD_LOCAL");
  void* provider = load("./libprovider.so");
  report_provider();
  puts("promoted with RTLD_NOLOAD | RTLD_GLOBAL");
  show("  the same handle",
       dlopen("./libprovider.so", RTLD_NOW | RTLD_NOLOAD | RTLD_GLOBAL) == provider);
  report_provider();

  printf("a plugin uses the %s's variable\n", owner_seen("./librival.so", RTLD_GLOBAL));
  printf("with RTLD_DEEPBIND, the %s's\n", owner_seen("./librival0.so", RTLD_DEEPBIND));
  printf("RTLD_DEFAULT finds the %s's\n", *(char**)symbol(RTLD_DEFAULT, "owner"));
  printf("RTLD_NEXT finds the %s's\n", *(char**)symbol(RTLD_NEXT, "owner"));
}
