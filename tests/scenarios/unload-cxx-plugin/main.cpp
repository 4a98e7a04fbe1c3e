// dlclose unloads a C++ plugin that was built with default flags. Almost every such plugin has a
// unique symbol: a static in an inline function is enough, and std::to_string contains one. A
// unique symbol needs to keep its library only while another loaded library is bound to it.
//
// covers: P3
// glibc: It never unloads a library that has supplied a unique symbol.
#include "../mappings.h"
#include "../plugin.h"

int main() {
  for (int i = 0; i < 2; i++) {
    void* plugin = load("./libplugin.so");
    printf("call %d\n", call(plugin, "count_call"));
    dlclose(plugin);
    show("still mapped", is_mapped("libplugin.so"));
  }
}
