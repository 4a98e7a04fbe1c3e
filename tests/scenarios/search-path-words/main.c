// In a search path, $LIB is a variable but $LIBRARY is only a folder's name. And a semicolon
// divides LD_LIBRARY_PATH, but not the path that a file carries.
//
// flags: -Wl,-rpath,./$LIBRARY:./a;b
#include <sys/stat.h>

#include "../files.h"
#include "../plugin.h"

int main(void) {
  require(mkdir("$LIBRARY", 0755) == 0 && mkdir("a;b", 0755) == 0, "make folders");
  copy_file("libplugin.so", "$LIBRARY/libfirst.so");
  copy_file("libplugin.so", "a;b/libsecond.so");
  printf("%d\n", call(load("libfirst.so"), "answer"));
  printf("%d\n", call(load("libsecond.so"), "answer"));
}
