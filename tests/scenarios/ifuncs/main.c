// An indirect function's symbol names a resolver. The loader calls that once, and binds references
// to whatever it returns: at start-up, in dlopen and in dlsym alike. A use inside the defining
// file needs no symbol, and becomes an IRELATIVE relocation.
//
// links: libchooser
// axes: compiler linker link
#include "../files.h"
#include "../plugin.h"

int exported(void);
int call_internal(void);

int main(void) {
  printf("linked: %d, inside the library: %d\n", exported(), call_internal());
  copy_file("libchooser.so", "libcopy.so");
  void* copy = load("./libcopy.so");
  printf("by dlsym: %d, inside the library: %d\n", call(copy, "exported"),
         call(copy, "call_internal"));
}
