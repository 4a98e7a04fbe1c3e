#include "../plugin.h"

static void* inner;

static void load_another(void) {
  printf("its thread loads a library: %d\n", call(load_copy("inner", 0), "next"));
}

__attribute__((constructor)) static void set_up(void) {
  inner = load("./libinner.so");
  printf("the constructor loads a library: %d\n", call(inner, "next"));
  show("it can open its own library", is_loaded("./libouter.so"));
  fflush(stdout);
  in_thread(load_another);
}

__attribute__((destructor)) static void tear_down(void) {
  show("the destructor closes a library", dlclose(inner) == 0);
}
