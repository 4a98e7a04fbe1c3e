// Reports the construction and destruction of the module that defines `kName`.
#pragma once

#include <stdio.h>
#include <stdlib.h>

static void at_exit(void) { printf("%s: atexit\n", kName); }

__attribute__((constructor)) static void construct(int argc, char** argv) {
  printf("%s: constructor, argc %d\n", kName, argv[argc] == NULL ? argc : -1);
  if (kName[0] == 'p') atexit(at_exit);  // The program and the plugin.
}

__attribute__((destructor)) static void destroy(void) { printf("%s: destructor\n", kName); }
