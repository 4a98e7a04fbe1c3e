// Loading libraries, and using their TLS. Each library has a function `count`.
#include <dlfcn.h>

#include "bench.h"

typedef long (*Count)(void);

static void* load(const char* path) {
  void* library = dlopen(path, RTLD_NOW);
  if (!library) fprintf(stderr, "%s\n", dlerror());
  require(library != NULL, "load a library");
  return library;
}

static Count count_in(void* library) {
  const Count count = (Count)dlsym(library, "count");
  require(count != NULL, "find a function");
  return count;
}

static Count loaded_count;

static void call_count(long steps) {
  const Count count = loaded_count;
  for (long i = 0; i < steps; ++i) count();
}

static double access_tls(void) {
  loaded_count = count_in(load(file));
  return time_per_step(call_count);
}

static void load_use_unload(long steps) {
  for (long i = 0; i < steps; ++i) {
    void* library = load(file);
    count_in(library)();
    dlclose(library);
  }
}

static double load_among_threads(void) {
  start_idle_threads(size);
  return time_per_step(load_use_unload);
}

static void create_and_join(long steps) { in_turn(steps, do_nothing); }

static double start_among_libraries(void) {
  for (long i = 0; i < size; ++i) {
    char copy[256];
    snprintf(copy, sizeof copy, "%s.%ld", file, i);
    load(copy);
  }
  return time_per_step(create_and_join);
}

int main(int argc, char** argv) {
  static const struct Workload workloads[] = {
      {"access", NULL, access_tls},
      {"cycle", load_use_unload, NULL},
      {"among-threads", NULL, load_among_threads},
      {"among-libraries", NULL, start_among_libraries},
      {NULL, NULL, NULL},
  };
  return run_workload(argc, argv, workloads);
}
