// One name may have several definitions, told apart by version. A program records the version
// that was the default (@@) when it was linked, and keeps it when a newer one appears. dlsym gives
// the default, and dlvsym the one asked for.
//
// links: libversioned
// axes: compiler linker link
#define _GNU_SOURCE
#include "../plugin.h"

extern __thread int level;
int answer(void);
int answer_as_it_was(void);
__asm__(".symver answer_as_it_was, answer@V1");

static void look_up(void* library, const char* version) {
  int (*function)(void) = dlvsym(library, "answer", version);
  if (function) {
    printf("dlvsym %s: %d\n", version, function());
  } else {
    printf("dlvsym %s: none, %s\n", version, dlerror() ? "with an error" : "silently");
  }
}

int main(void) {
  printf("linked today: %d\nlinked long ago: %d\n", answer(), answer_as_it_was());
  void* library = load("./libversioned.so");
  printf("dlsym: %d\n", call(library, "answer"));
  look_up(library, "V1");
  look_up(library, "V2");
  look_up(library, "V3");
  show("a versioned thread-local variable", dlvsym(library, "level", "V1") == &level);
}
