// C++ says that an inline variable is one object, however many libraries define it. Plugins opened
// with RTLD_LOCAL cannot see each other's symbols, so g++ marks such a variable STB_GNU_UNIQUE, and
// the loader keeps one definition for the process. The library that supplies it stays for as long
// as another is bound to it.
#include "../plugin.h"

int main() {
  static void* const first = load_copy("plugin", 0);
  static void* const second = load_copy("plugin", 1);
  const auto count_in_both = [] {
    const int before = call(first, "count");
    printf("first plugin %d, second plugin %d\n", before, call(second, "count"));
  };
  count_in_both();
  in_thread(count_in_both);
  dlclose(first);
  printf("after the first is closed: %d\n", call(second, "count"));
}
