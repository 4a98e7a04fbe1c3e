// A loader meets more than one form of each table. This library has only the old SysV hash table
// (DT_HASH), and its relative relocations are packed into bitmaps (DT_RELR) where the linker can
// do that. Its constant pointers must be written once, and PT_GNU_RELRO then makes them read-only,
// like the program's own.
//
// flags: -Wl,-z,relro
#define _GNU_SOURCE
#include "../mappings.h"
#include "../plugin.h"

static const char* const names[] = {"count_pointers", "table", "variable", "absent"};

int main(void) {
  void* library = load("./libtables.so");
  for (int i = 0; i < 4; i++) show(names[i], dlsym(library, names[i]) != NULL);
  void (*count_pointers)(void) = symbol(library, "count_pointers");
  count_pointers();

  Dl_info info;
  require(dladdr(count_pointers, &info) && info.dli_sname, "name an address");
  printf("dladdr finds %s\n", info.dli_sname);
  show("the library's table is writable", is_writable(symbol(library, "table")));
  show("the program's table is writable", is_writable(names));
}
