// Each thread's TLS blocks honour the p_align of PT_TLS, also when the size is no multiple of it
// and .tbss is more aligned than .tdata.
//
// covers: B4
// axes: compiler linker link
#include "../plugin.h"

__thread char tag = 2;
__thread _Alignas(4096) char page[24];
static char* (*tag_address)(void);
static char* (*page_address)(void);

static int misalignment(void* object) { return (int)(address_of(object) % 4096); }

static void* report(void* who) {
  printf("%s: program %d +%d, plugin %d +%d\n", (char*)who, tag, misalignment(page), *tag_address(),
         misalignment(page_address()));
  return NULL;
}

int main(void) {
  void* plugin = load("./libpage.so");
  tag_address = symbol(plugin, "tag_address");
  page_address = symbol(plugin, "page_address");
  report("main");
  join(start(report, "worker"));
}
