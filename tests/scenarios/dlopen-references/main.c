// A library stays loaded while anything needs it: a handle that is still open, or another library
// that is bound to one of its symbols, even without naming it. A file is loaded once, under
// whatever names it is opened. RTLD_NODELETE keeps a library, and its TLS, for good (dlopen(3)).
#include "../mappings.h"
#include "../plugin.h"

static void report(const char* when) {
  printf("  %s: %s\n", when, is_mapped("libprovider") ? "loaded" : "gone");
}

int main(void) {
  puts("opened twice, once through a symbolic link");
  require(symlink("libprovider.so", "libalias.so") == 0, "make a link");
  void* provider = load("./libprovider.so");
  show("  one handle", load("./libalias.so") == provider);
  dlclose(provider);
  report("closed once");
  dlclose(provider);
  report("closed twice");

  puts("used by another plugin");
  provider = or_exit(dlopen("./libprovider0.so", RTLD_NOW | RTLD_GLOBAL));
  void* consumer = load("./libconsumer.so");
  dlclose(provider);
  report("closed");
  printf("  call %d\n", call(consumer, "consume"));
  dlclose(consumer);
  report("its user closed");

  puts("RTLD_NODELETE");
  provider = or_exit(dlopen("./libprovider1.so", RTLD_NOW | RTLD_NODELETE));
  printf("  call %d\n", call(provider, "provided"));
  dlclose(provider);
  report("closed");
  printf("  call %d\n", call(load("./libprovider1.so"), "provided"));
}
