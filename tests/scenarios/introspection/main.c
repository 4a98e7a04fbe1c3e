// Five ways to ask the loader what it has loaded, which must all agree. dladdr names an address,
// dlinfo describes a handle, dl_iterate_phdr lists every module's segments, _dl_find_object finds
// the unwind tables for an address, and _r_debug is the list that a debugger reads.
//
// axes: linker link
#define _GNU_SOURCE
#include <limits.h>
#include <link.h>
#include <string.h>

#include "../plugin.h"

static int find_subject(struct dl_phdr_info* info, size_t size, void* result) {
  (void)size;
  *(struct dl_phdr_info*)result = *info;
  return strstr(info->dlpi_name, "libsubject.so") != NULL;
}

// A debugger finds _r_debug through the DT_DEBUG entry of the program's dynamic section.
static bool debugger_sees(const struct link_map* wanted) {
  const ElfW(Dyn)* entry = _DYNAMIC;
  while (entry->d_tag != DT_NULL && entry->d_tag != DT_DEBUG) entry++;
  const struct r_debug* debug = (struct r_debug*)entry->d_un.d_ptr;
  require(debug && debug->r_state == RT_CONSISTENT && debug->r_brk, "find _r_debug");
  const struct link_map* map = debug->r_map;
  while (map && map != wanted) map = map->l_next;
  return map != NULL;
}

int main(void) {
  void* library = load("./libsubject.so");
  void* function = symbol(library, "function");
  int* numbers = symbol(library, "numbers");
  int* variable = symbol(library, "variable");

  Dl_info place;
  require(dladdr(numbers + 3, &place), "name an address");
  printf("dladdr: %s + %d in %s\n", place.dli_sname, (int)(numbers + 3 - (int*)place.dli_saddr),
         strrchr(place.dli_fname, '/') + 1);
  show("  knows the stack", dladdr(&place, &(Dl_info){0}));

  struct link_map* map = NULL;
  size_t id = 0;
  void* block = NULL;
  char origin[PATH_MAX] = "";
  dlinfo(library, RTLD_DI_LINKMAP, &map);
  dlinfo(library, RTLD_DI_TLS_MODID, &id);
  dlinfo(library, RTLD_DI_TLS_DATA, &block);
  dlinfo(library, RTLD_DI_ORIGIN, origin);
  show("dlinfo: the same base", map->l_addr == (uintptr_t)place.dli_fbase);
  show("  this thread's block", block == variable);
  show("  its folder", access(strcat(origin, "/libsubject.so"), R_OK) == 0);

  struct dl_phdr_info module;
  show("dl_iterate_phdr: listed", dl_iterate_phdr(find_subject, &module));
  show("  the same base, module id and block", module.dlpi_addr == map->l_addr && id != 0 &&
                                                   module.dlpi_tls_modid == id &&
                                                   module.dlpi_tls_data == block);

  struct dl_find_object found;
  show("_dl_find_object: the same library",
       _dl_find_object(function, &found) == 0 && found.dlfo_link_map == map &&
           found.dlfo_map_start <= function && (void*)numbers < found.dlfo_map_end);
  show("_r_debug: listed", debugger_sees(map));

  const unsigned long long removals = module.dlpi_subs;
  dlclose(library);
  show("after dlclose, any of them knows it",
       dladdr(function, &place) || dl_iterate_phdr(find_subject, &module) ||
           _dl_find_object(function, &found) == 0 || debugger_sees(map));
  show("  the removal was counted", module.dlpi_subs > removals);
}
