// No mapping is both writable and executable: not a stack, the heap, a TLS block or a library's
// data, and nothing that the loader makes for descriptors or for functions that it cannot find.
#include "../mappings.h"
#include "../plugin.h"

static bool is_writable_code(const struct Mapping* mapping, const void* unused) {
  (void)unused;
  return mapping->access[1] == 'w' && mapping->access[2] == 'x';
}

static void look(void) {
  void* volatile block = malloc(1 << 20);
  call(or_exit(dlopen("./libplugin.so", RTLD_LAZY)), "next");
  printf("writable and executable: %d\n", count_mappings(is_writable_code, NULL));
  free(block);
}

int main(void) { in_thread(look); }
