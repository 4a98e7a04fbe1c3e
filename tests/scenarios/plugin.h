// Loading plugins, for scenarios in which a failure to do so is simply the end.
#pragma once

#include <dlfcn.h>

#include "support.h"

static inline void* or_exit(void* result) {
  if (result) return result;
  printf("%s\n", dlerror());
  exit(1);
}

static inline void* load(const char* path) { return or_exit(dlopen(path, RTLD_NOW)); }

// Loads one of the copies that the `copies` directive makes: "./libNAME<number>.so".
static inline void* load_copy(const char* name, int number) {
  char path[64];
  snprintf(path, sizeof path, "./lib%s%d.so", name, number);
  return load(path);
}

static inline void* symbol(void* library, const char* name) {
  return or_exit(dlsym(library, name));
}

// Calls `int name(void)` in a library.
static inline int call(void* library, const char* name) {
  return ((int (*)(void))symbol(library, name))();
}

static inline bool is_loaded(const char* path) {
  void* library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
  if (library) dlclose(library);
  return library != NULL;
}
