// A program finds its own file through /proc/self/exe or AT_EXECFN. When a loader is started as
// the command, with the program as its argument, the kernel's answer to both is the loader.
// Bobbin corrects them, along with the rest of the auxiliary vector.
//
// needs: dynamic
// axes: link
#define _GNU_SOURCE
#include <limits.h>
#include <string.h>
#include <sys/auxv.h>

#include "../mappings.h"
#include "../segments.h"

static bool holds_this_code(const struct Mapping* mapping, const void* path) {
  const uintptr_t code = (uintptr_t)holds_this_code;
  return mapping->begin <= code && code < mapping->end && names_file(mapping, path);
}

static bool is_this_program(const char* path) {
  char resolved[PATH_MAX];
  return realpath(path, resolved) && count_mappings(holds_this_code, resolved) == 1;
}

extern char _start[];

int main(void) {
  char target[PATH_MAX] = "";
  require(readlink("/proc/self/exe", target, sizeof target - 1) > 0, "read the link");
  show("/proc/self/exe names the program", is_this_program(target));
  show("AT_EXECFN too", is_this_program((const char*)getauxval(AT_EXECFN)));
  show("AT_PHDR is its header table", getauxval(AT_PHDR) == (uintptr_t)program_module().dlpi_phdr);
  show("AT_ENTRY is its entry point", getauxval(AT_ENTRY) == (uintptr_t)_start);
}
