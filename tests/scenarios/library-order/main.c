// A library is constructed after those that it needs and destroyed before them, whatever the order
// on the command line (ELF gABI, "Initialization and Termination Functions"). Only the program's
// .preinit_array comes earlier. dlopen constructs what is new, and dlclose destroys what nobody
// else needs, which includes running the atexit handlers that a library registered.
//
// links: libbase libupper
// axes: compiler linker link
#include "../plugin.h"

static const char kName[] = "program";
#include "announce.h"

int base(void);
int upper(void);

static void before_all(void) { puts("program: preinit"); }
__attribute__((section(".preinit_array"), used)) static void (*preinit)(void) = before_all;

int main(void) {
  printf("== dlopen, from main (%d)\n", base() + upper());
  void* plugin = load("./libplugin.so");
  puts("== dlclose");
  dlclose(plugin);
  puts("== exit");
}
