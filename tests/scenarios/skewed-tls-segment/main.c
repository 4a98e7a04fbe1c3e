// A plugin whose PT_TLS has p_vaddr % p_align == 8 still gets aligned variables, because its block
// is placed congruent to p_vaddr modulo p_align (ELF gABI, "Program Header"). Linker scripts and
// some linkers produce such segments.
//
// covers: B4
// glibc: It aligns a plugin's block to p_align and forgets the remainder.
// axes: model
#include "../plugin.h"

static long* (*tag_address)(void);
static char* (*line_address)(void);

static void* report(void* who) {
  printf("%s: tag %ld, line +%d\n", (char*)who, *tag_address(),
         (int)(address_of(line_address()) % 256));
  return NULL;
}

int main(void) {
  void* plugin = load("./libskewed.so");
  tag_address = symbol(plugin, "tag_address");
  line_address = symbol(plugin, "line_address");
  report("main");
  join(start(report, "worker"));
}
